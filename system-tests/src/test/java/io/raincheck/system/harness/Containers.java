package io.raincheck.system.harness;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** The servers of docker-compose.yml, on Testcontainers. Each starts on first use, and is removed when the JVM ends. */
final class Containers {
    private static final int REDIS_PORT = 6379;

    private final KafkaContainer kafka = new KafkaContainer("apache/kafka:4.1.0")
            .withEnv("KAFKA_AUTO_CREATE_TOPICS_ENABLE", "false")
            .withEnv("KAFKA_GROUP_MIN_SESSION_TIMEOUT_MS", "2000");
    private final GenericContainer<?> redis = new GenericContainer<>("redis:7.4").withExposedPorts(REDIS_PORT);
    // The command replaces Testcontainers' own, which turns fsync off.
    private final PostgreSQLContainer postgres =
            new PostgreSQLContainer("postgres:17").withCommand("postgres", "-c", "max_connections=300");
    private final AtomicInteger databases = new AtomicInteger();

    synchronized String kafkaBootstrap() {
        kafka.start();
        return kafka.getBootstrapServers();
    }

    synchronized String redisUrl() {
        redis.start();
        return "redis://" + redis.getHost() + ":" + redis.getMappedPort(REDIS_PORT);
    }

    synchronized String newDatabaseUrl() {
        postgres.start();
        String name = "test" + databases.incrementAndGet();
        try (Connection connection = postgres.createConnection("");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return "jdbc:postgresql://%s:%s/%s?user=%s&password=%s"
                .formatted(
                        postgres.getHost(),
                        postgres.getMappedPort(PostgreSQLContainer.POSTGRESQL_PORT),
                        name,
                        postgres.getUsername(),
                        postgres.getPassword());
    }
}
