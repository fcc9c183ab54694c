package io.raincheck.app.dev;

import io.raincheck.sandbox.servers.EmbeddedKafka;
import io.raincheck.sandbox.servers.EmbeddedPostgres;
import io.raincheck.sandbox.servers.EmbeddedRedis;
import io.raincheck.sandbox.servers.EmbeddedServer;
import io.raincheck.sandbox.servers.ServerException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Kafka, Redis and PostgreSQL, running on a data directory: each one whose address the user has not set. */
final class DevServers implements AutoCloseable {
    private record Part(String variable, EmbeddedServer server, Supplier<String> address) {}

    private final List<Part> parts;

    /** Starts them side by side: all, or none. */
    DevServers(DataDirectory directory, Set<String> overridden) {
        // First, or what a killed dev left running would still hold the ports.
        new EmbeddedPostgres(directory.resolve("postgres"), 0).stop();
        new EmbeddedRedis(directory.resolve("redis"), 0).stop();

        var kafka = new EmbeddedKafka(directory.resolve("kafka"), directory.port("kafka"));
        var redis = new EmbeddedRedis(directory.resolve("redis"), directory.port("redis"));
        var postgres = new EmbeddedPostgres(directory.resolve("postgres"), directory.port("postgres"));
        parts = Stream.of(
                        new Part("RAINCHECK_KAFKA_BOOTSTRAP", kafka, kafka::bootstrap),
                        new Part("RAINCHECK_REDIS_URL", redis, redis::url),
                        new Part("RAINCHECK_POSTGRES_URL", postgres, () -> postgres.database("raincheck")))
                .filter(part -> !overridden.contains(part.variable()))
                .toList();
        try {
            CompletableFuture.allOf(parts.stream()
                            .map(part ->
                                    CompletableFuture.runAsync(part.server()::start, work -> new Thread(work).start()))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            close();
            throw e.getCause() instanceof ServerException cause ? cause : e;
        }
    }

    /** Their addresses. */
    Map<String, String> variables() {
        return parts.stream()
                .collect(Collectors.toMap(Part::variable, part -> part.address().get()));
    }

    @Override
    public void close() {
        parts.forEach(part -> part.server().stop());
    }
}
