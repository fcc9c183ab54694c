package io.raincheck.system.harness;

import io.raincheck.sandbox.servers.TestServers;
import java.util.function.Supplier;

/** The Kafka, Redis and PostgreSQL that the tests share: embedded ones, or containers under {@code -Pcontainers}. */
public record Servers(Supplier<String> kafkaBootstrap, Supplier<String> redisUrl, Supplier<String> newDatabaseUrl) {
    private static final Servers SHARED =
            "containers".equals(System.getProperty("servers")) ? containers() : embedded();

    public static Servers shared() {
        return SHARED;
    }

    private static Servers embedded() {
        TestServers servers = TestServers.shared();
        return new Servers(servers::kafkaBootstrap, servers::redisUrl, servers::newDatabaseUrl);
    }

    private static Servers containers() {
        var servers = new Containers();
        return new Servers(servers::kafkaBootstrap, servers::redisUrl, servers::newDatabaseUrl);
    }
}
