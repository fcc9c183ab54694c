package io.raincheck.operations.monitor;

import static io.raincheck.operations.Operations.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.MeterRegistry;
import io.raincheck.operations.Operations;
import io.raincheck.sandbox.client.ApiClient;
import io.raincheck.sandbox.servers.EmbeddedRedis;
import io.raincheck.sandbox.servers.Ports;
import io.raincheck.sandbox.servers.TestServers;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonitoringTest {
    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static final ConditionFactory SOON = await().atMost(Operations.PATIENCE);

    private static EmbeddedRedis redis;
    private static Operations operations;

    @BeforeAll
    static void start(@TempDir Path directory) {
        redis = new EmbeddedRedis(directory, Ports.free());
        redis.start();
        operations = new Operations(Map.of("raincheck.redis.url", redis.url()));
    }

    @AfterAll
    static void stop() {
        operations.close();
        redis.stop();
    }

    @Test
    void theOldestGrabAgesWhileItsWorkerFailsAndIsGoneOnceItIsAnswered() {
        operations.keeper().beforeEachBatch = () -> {
            throw new IllegalStateException("The database is away");
        };
        operations.publish(0, request("r", "ann"), request("r", "bo"));
        var viewer = new ApiClient(URI.create(operations.url()), TestServers.VIEWER_KEY);

        SOON.until(() -> gauge("raincheck.grabs.oldest.age") > 1);
        SOON.until(() ->
                viewer.send("GET", "/backlog", "").json().at("/items/0/waiting").asLong(0) == 2);

        operations.keeper().beforeEachBatch = () -> {};
        SOON.until(() -> gauge("raincheck.grabs.oldest.age") == 0 && gauge("raincheck.backlog.records") == 0);
    }

    @Test
    void withoutRedisAProcessIsAliveAndNotReady() throws Exception {
        SOON.until(() -> status("readiness") == 200);

        redis.stop();
        SOON.until(() -> status("readiness") == 503 && gauge("raincheck.server.up", "server", "redis") == 0);
        assertThat(status("liveness")).isEqualTo(200);

        redis.start();
        SOON.until(() -> status("readiness") == 200);
    }

    private static double gauge(String name, String... tags) {
        return operations.bean(MeterRegistry.class).get(name).tags(tags).gauge().value();
    }

    private static int status(String probe) throws Exception {
        var request = HttpRequest.newBuilder(URI.create(operations.url() + "/actuator/health/" + probe));
        return HTTP.send(request.build(), BodyHandlers.discarding()).statusCode();
    }
}
