package io.raincheck.app.dev;

import io.raincheck.app.cli.Lifetime;
import io.raincheck.sandbox.servers.EmbeddedKafka;
import io.raincheck.sandbox.servers.EmbeddedPostgres;
import io.raincheck.sandbox.servers.EmbeddedRedis;
import io.raincheck.sandbox.servers.EmbeddedServer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Kafka, Redis and PostgreSQL on a data directory: each one whose address the user has not set. */
final class DevServers {
    private final DataDirectory directory;
    private final Set<String> overridden;
    private final Map<EmbeddedServer, Supplier<Map<String, String>>> addresses = new LinkedHashMap<>();

    DevServers(DataDirectory directory, Set<String> overridden) {
        this.directory = directory;
        this.overridden = overridden;
    }

    /** Starts them side by side, and gives their addresses as environment variables. */
    Map<String, String> start(Lifetime lifetime) {
        // First, or what a killed dev left running would still hold the ports.
        new EmbeddedPostgres(directory.resolve("postgres"), 0).stop();
        new EmbeddedRedis(directory.resolve("redis"), 0).stop();

        var postgres = new EmbeddedPostgres(directory.resolve("postgres"), directory.port("postgres"));
        add(postgres, "RAINCHECK_POSTGRES_URL", () -> postgres.database("raincheck"));
        var redis = new EmbeddedRedis(directory.resolve("redis"), directory.port("redis"));
        add(redis, "RAINCHECK_REDIS_URL", redis::url);
        var kafka = new EmbeddedKafka(directory.resolve("kafka"), directory.port("kafka"));
        add(kafka, "RAINCHECK_KAFKA_BOOTSTRAP", kafka::bootstrap);

        addresses.keySet().forEach(server -> lifetime.start(() -> server));
        lifetime.start(this::startAll);
        var variables = new TreeMap<String, String>();
        addresses.values().forEach(address -> variables.putAll(address.get()));
        return variables;
    }

    private void add(EmbeddedServer server, String variable, Supplier<String> address) {
        if (!overridden.contains(variable)) {
            addresses.put(server, () -> Map.of(variable, address.get()));
        }
    }

    private AutoCloseable startAll() {
        CompletableFuture.allOf(addresses.keySet().stream()
                        .map(server -> CompletableFuture.runAsync(server::start, work -> new Thread(work).start()))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        return () -> {};
    }
}
