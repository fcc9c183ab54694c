package io.raincheck.sandbox.servers;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One Kafka, one Redis and one PostgreSQL for all the tests of a JVM. Each starts on first use and ends with it. */
public final class TestServers {
    public static final String ADMIN_KEY = "test-admin-key-0123456789";
    public static final String UPSTREAM_KEY = "test-upstream-key-0123456789";
    public static final String VIEWER_KEY = "test-viewer-key-0123456789";

    private static final TestServers SHARED = new TestServers();

    private final Path directory = Directories.temporary();
    private final Deque<EmbeddedServer> started = new ArrayDeque<>();
    private final AtomicInteger names = new AtomicInteger();
    private @Nullable EmbeddedKafka kafka;
    private @Nullable EmbeddedRedis redis;
    private @Nullable EmbeddedPostgres postgres;

    private TestServers() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::discard, "test-servers"));
    }

    public static TestServers shared() {
        return SHARED;
    }

    public synchronized EmbeddedKafka kafka() {
        if (kafka == null) {
            kafka = start(new EmbeddedKafka(directory.resolve("kafka"), Ports.free()));
        }
        return kafka;
    }

    public synchronized EmbeddedRedis redis() {
        if (redis == null) {
            redis = start(new EmbeddedRedis(directory.resolve("redis"), Ports.free()));
        }
        return redis;
    }

    public synchronized EmbeddedPostgres postgres() {
        if (postgres == null) {
            postgres = start(new EmbeddedPostgres(directory.resolve("postgres"), Ports.free()));
        }
        return postgres;
    }

    public String kafkaBootstrap() {
        return kafka().bootstrap();
    }

    public String redisUrl() {
        return redis().url();
    }

    /** The JDBC URL, with user and password, of a new and empty database. */
    public String newDatabaseUrl() {
        return postgres().database("test" + names.incrementAndGet());
    }

    /** The settings of a new installation, with a database and topics of its own. The caller may add to them. */
    public Map<String, String> freshSettings() {
        return new HashMap<>(Map.of(
                "raincheck.kafka.bootstrap",
                kafkaBootstrap(),
                "raincheck.redis.url",
                redisUrl(),
                "raincheck.postgres.url",
                newDatabaseUrl(),
                "raincheck.topics.prefix",
                "test" + names.incrementAndGet() + ".",
                "raincheck.keys.admin",
                ADMIN_KEY,
                "raincheck.keys.upstream",
                UPSTREAM_KEY,
                "raincheck.keys.viewer",
                VIEWER_KEY));
    }

    private <S extends EmbeddedServer> S start(S server) {
        started.push(server);
        server.start();
        return server;
    }

    private synchronized void discard() {
        started.forEach(EmbeddedServer::stop);
        Directories.delete(directory);
    }
}
