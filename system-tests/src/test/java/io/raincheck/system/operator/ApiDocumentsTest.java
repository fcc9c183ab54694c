package io.raincheck.system.operator;

import static io.raincheck.system.harness.Program.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.raincheck.contracts.Topic;
import io.raincheck.sandbox.client.ApiClient;
import io.raincheck.sandbox.servers.TestServers;
import io.raincheck.sandbox.wallet.Behaviour;
import io.raincheck.system.harness.Installation;
import io.raincheck.system.harness.Rains;
import java.lang.reflect.AnnotatedElement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** Calls every documented route with every kind of key, and holds what goes each way against the documents. */
class ApiDocumentsTest {
    private static final String ROUND = """
            {"title": "红包雨", "startsAt": "%s-01-01 20:00", "endsAt": "2099-01-01T00:00:00Z", "maxWinsPerUser": 2, "maxTriesPerUser": 50,
             "winChance": 1, "release": "AT_ONCE",
             "prizes": [{"id": "cash", "kind": "CASH", "count": 1, "total": 88, "min": 1, "max": 99},
                        {"id": "off", "kind": "COUPON", "count": 1, "each": 1, "sku": "OFF-50"}]}
            """;

    private final ApiDocuments documents = new ApiDocuments();
    private final Set<String> called = new TreeSet<>();
    private Installation installation;

    @Test
    void theDocumentNamesEveryRouteAndNoOther() {
        Stream<String> served = new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests()).importPackages("io.raincheck").stream()
                        .filter(type -> type.isAnnotatedWith(RestController.class))
                        // Those of dev alone are no part of the API.
                        .filter(type -> !type.getPackageName().startsWith("io.raincheck.app"))
                        .flatMap(type -> Stream.of(type.reflect().getDeclaredMethods()))
                        .filter(method -> mapping(method) != null)
                        .map(method ->
                                mapping(method).method()[0] + " " + path(method.getDeclaringClass()) + path(method))
                        .filter(route -> route.contains(" /api/v1/"));

        assertThat(served.map(route -> unnamed(route.replace("/api/v1", ""))))
                .containsExactlyInAnyOrderElementsOf(documents.routes().stream()
                        .map(ApiDocumentsTest::unnamed)
                        .toList());
    }

    @Test
    void realTrafficKeepsToTheDocuments() {
        installation = Installation.shared();
        installation
                .wallet()
                .behave(payment -> payment.roundId().equals("documented") ? Behaviour.REJECT : Behaviour.PAY);
        try {
            playARound();
        } finally {
            installation.wallet().behave(Behaviour.PAY);
        }
        payIt();
        playASale();
        Stream.of(
                        "/reminder-channel",
                        "/backlog",
                        "/dead-letters",
                        "/tasks",
                        "/whoami",
                        "/wallet",
                        "/attention",
                        "/users/doc0/timeline",
                        "/users/doc9/timeline",
                        "/users/oDoc/timeline")
                .forEach(this::get);
        assertThat(call("PUT", "/rounds/documented-badly", ROUND.formatted(2100))
                        .path("field")
                        .asString())
                .isEqualTo("endsAt");

        assertThat(called).containsExactlyElementsOf(documents.routes());
        checkTopics();
        assertThat(installation.wallet().requests())
                .filteredOn(request -> request.body().contains("documented"))
                .isNotEmpty()
                .allSatisfy(request -> documents.check(
                        documents.openApi.at("/webhooks/payout/post/requestBody/content/application~1json/schema"),
                        request.body()));
    }

    private void playARound() {
        String round = "/rounds/documented";
        call("POST", "/round-previews", ROUND.formatted(2020));
        call("PUT", round, ROUND.formatted(2020));
        call("PUT", round + "-later", ROUND.formatted(2098));
        call("POST", round + "-later/cancel", "");
        call(
                "PUT",
                round + "/top-ups/more",
                "{\"prizes\": [{\"id\": \"c\", \"kind\": \"COIN\", \"count\": 1, \"each\": 5}]}");
        call("POST", round + "/pause", "");
        call("POST", round + "/resume", "");
        IntStream.range(0, 4)
                .forEach(tap -> Rains.grab(installation.api(), "documented", "doc" + tap % 2, "tap" + tap));
        call("POST", round + "/grabs", "{\"userId\": \"doc0\", \"requestId\": \"tap0\"}");
        call("PUT", "/blocked-users/doc9", "");
        get("/blocked-users");
        call("DELETE", "/blocked-users/doc9", "");
        call("POST", round + "/close", "");
        Rains.finish(installation.api(), "documented");
        await().atMost(PATIENCE)
                .until(() -> installation
                                .api()
                                .list(round + "/payouts?state=REJECTED")
                                .size()
                        == 3);
        Stream.of(
                        "",
                        "/history",
                        "/pool",
                        "/wins?userId=doc0&limit=1",
                        "/export",
                        "/payouts?state=REJECTED",
                        "/stats",
                        "/stats/timeline?step=86400s",
                        "/stats/amounts?buckets=5",
                        "/stats/payouts")
                .forEach(part -> get(round + part));
        Stream.of("/rounds", "/users/doc0/wins", "/blocked-users/doc9/history").forEach(this::get);
    }

    private void payIt() {
        String payout = "/payouts/"
                + get("/payouts?userId=doc0").at("/items/0/payoutId").asString();
        get(payout);
        call("POST", payout + "/retry", "");
        call("POST", "/rounds/documented/payouts/retry", "");
        await().atMost(PATIENCE)
                .until(() -> installation
                                .api()
                                .list("/rounds/documented/payouts?state=PAID")
                                .size()
                        == 3);
    }

    private void playASale() {
        String sale = "/sales/documented";
        String definition = """
                {"title": "秒杀", "startsAt": "%s", "url": "https://shop.example", "remindBefore": ["PT2H", "PT1H"]}
                """.formatted(Instant.now().plus(Duration.ofMinutes(30)));
        call("POST", sale + "/preview", definition);
        call("PUT", sale, definition);
        call("PUT", sale + "/subscriptions/oDoc", "");
        call("POST", sale + "/subscriptions?column=openid", "openid\noDoc2\nnot an id\n".getBytes(UTF_8));
        call("POST", sale + "/test-send", "{\"openid\": \"oDoc\"}");
        await().atMost(PATIENCE)
                .until(() -> installation
                        .api()
                        .get(sale + "/subscriptions/oDoc")
                        .toString()
                        .contains("DELIVERED"));
        Stream.of("", "/stats", "/progress", "/subscriptions", "/subscriptions/oDoc")
                .forEach(part -> get(sale + part));
        Stream.of("/sales", "/users/oDoc/subscriptions", "/users/oDoc/deliveries?saleId=documented")
                .forEach(this::get);
        call("DELETE", sale + "/subscriptions/oDoc2", "");
        call("POST", sale + "/cancel", "");
    }

    private void checkTopics() {
        var channels = documents.asyncApi.path("channels");
        assertThat(channels.findValuesAsString("address"))
                .containsExactlyInAnyOrderElementsOf(
                        installation.topics().all().stream().map(Topic::name).toList());
        try (var consumer = installation.kafka().consumer()) {
            for (JsonNode channel : channels) {
                String topic = channel.path("address").asString();
                consumer.assign(consumer.partitionsFor(topic).stream()
                        .map(partition -> new TopicPartition(topic, partition.partition()))
                        .toList());
                consumer.seekToBeginning(List.of());
                var values = new ArrayList<String>();
                await().atMost(PATIENCE).pollInSameThread().until(() -> {
                    consumer.poll(Duration.ofMillis(100)).forEach(record -> {
                        String value = record.value() == null ? "" : new String(record.value(), UTF_8);
                        if (value.contains("\"documented")) {
                            values.add(value);
                        }
                    });
                    return !values.isEmpty()
                            && consumer.assignment().stream()
                                    .allMatch(each -> consumer.currentLag(each).orElse(1) == 0);
                });
                values.forEach(value -> documents.check(channel.findValue("payload"), value));
            }
        }
    }

    private JsonNode get(String path) {
        return call("GET", path, "");
    }

    private JsonNode call(String method, String path, Object body) {
        String route = documents.routes().stream()
                .filter(each -> (method + " " + path).matches(each.replaceAll("\\{\\w+}", "[^/?]+") + "(\\?.*)?"))
                .findFirst()
                .orElseThrow();
        JsonNode operation =
                documents.openApi.path("paths").path(route.split(" ", 2)[1]).path(method.toLowerCase(Locale.ROOT));
        if (body instanceof String json && !json.isEmpty()) {
            documents.check(operation.at("/requestBody/content/application~1json/schema"), json);
        }
        assertThat(path.contains("?") ? path.replaceAll(".*\\?|=[^&]*", "").split("&", -1) : new String[0])
                .isSubsetOf(operation
                        .path("parameters")
                        .valueStream()
                        .map(parameter ->
                                documents.resolved(parameter).path("name").asString())
                        .toList());
        ApiClient.Reply reply = send(TestServers.ADMIN_KEY, operation, method, path, body);
        if (reply.status() < 300) {
            called.add(route);
        }
        Map.of("upstream", TestServers.UPSTREAM_KEY, "viewer", TestServers.VIEWER_KEY)
                .forEach((kind, key) -> assertThat(
                                send(key, operation, method, path, body).status() != 403)
                        .as("the %s key may %s", kind, route)
                        .isEqualTo(operation.path("security").findValue(kind) != null));
        return path.endsWith("/export") ? null : reply.json();
    }

    private ApiClient.Reply send(String key, JsonNode operation, String method, String path, Object body) {
        ApiClient.Reply reply = await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .until(
                        () -> new ApiClient(installation.url(), key).send(method, path, body),
                        answer -> answer.status() != 503);
        JsonNode response = documents.resolved(operation
                .path("responses")
                .required(reply.status() < 400 ? Integer.toString(reply.status()) : "default"));
        JsonNode schema = response.findValue("schema");
        if (schema != null) {
            documents.check(schema, reply.body());
        } else {
            assertThat(reply.body().isEmpty()).isEqualTo(!response.has("content"));
        }
        return reply;
    }

    private static RequestMapping mapping(AnnotatedElement element) {
        return AnnotatedElementUtils.findMergedAnnotation(element, RequestMapping.class);
    }

    private static String path(AnnotatedElement element) {
        return mapping(element) == null ? "" : String.join("", mapping(element).path());
    }

    private static String unnamed(String route) {
        return route.replaceAll("\\{\\w+}", "{}");
    }
}
