package io.raincheck.system.faults;

import io.raincheck.sandbox.servers.EmbeddedRedis;
import io.raincheck.sandbox.servers.Ports;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisMovedDataException;

/** One Redis server that holds data. Everyone but the run reaches it by its link. It keeps only snapshots. */
final class RedisNode implements AutoCloseable {
    private static final int TIMEOUT_MILLIS = 30_000;
    private static final int CLUSTER_BUS_OFFSET = 10_000;
    private static final String BALLAST = "another-application";

    /** Large beside the room that is left, so that Redis is nearly full in percent too. */
    private static final int BALLAST_BYTES = 64 << 20;

    final int port = IntStream.generate(Ports::free)
            .filter(free -> Ports.isFree(free + CLUSTER_BUS_OFFSET))
            .findFirst()
            .orElseThrow();
    final Link link = new Link(port);

    private final Path directory;
    private final String password;
    private EmbeddedRedis server;

    RedisNode(Path directory, String password) {
        this.directory = directory;
        this.password = password;
    }

    /** @param extraConfig lines of {@code redis.conf} */
    void start(List<String> extraConfig) {
        var config = new ArrayList<>(List.of(
                "requirepass " + password,
                "masterauth " + password,
                "appendonly no",
                "repl-diskless-sync-delay 0",
                "replica-announce-port " + link.port()));
        config.addAll(extraConfig);
        server = new EmbeddedRedis(directory, port, config.toArray(String[]::new));
        server.start();
    }

    void kill() {
        server.kill();
    }

    boolean isMaster() {
        return info("replication", "role").equals("master");
    }

    boolean followsAMaster() {
        return info("replication", "master_link_status").equals("up");
    }

    /** Another application takes all of the server's memory but these bytes, until {@link #makeRoom()}. */
    void fill(long bytesLeft) {
        String key = ballastKey();
        run(redis -> redis.setrange(key, BALLAST_BYTES, "x"));
        long limit = Long.parseLong(info("memory", "used_memory"))
                - Long.parseLong(info("memory", "mem_not_counted_for_evict"))
                + bytesLeft;
        run(redis -> redis.configSet("maxmemory", Long.toString(limit)));
    }

    void makeRoom() {
        String key = ballastKey();
        run(redis -> redis.configSet("maxmemory", "0") + redis.del(key));
    }

    /** In a Cluster, a server takes only the keys of its own slots. */
    private String ballastKey() {
        return run(redis -> IntStream.iterate(0, n -> n + 1)
                .mapToObj(n -> BALLAST + n)
                .filter(key -> isServedBy(redis, key))
                .findFirst()
                .orElseThrow());
    }

    private static boolean isServedBy(Jedis redis, String key) {
        try {
            redis.exists(key);
            return true;
        } catch (JedisMovedDataException elsewhere) {
            return false;
        }
    }

    /** A field of {@code INFO}, or nothing if there is none. */
    private String info(String section, String field) {
        return run(redis -> redis.info(section))
                .lines()
                .filter(line -> line.startsWith(field + ":"))
                .map(line -> line.substring(field.length() + 1))
                .findFirst()
                .orElse("");
    }

    <T> T run(Function<Jedis, T> command) {
        return run(server, command);
    }

    static <T> T run(EmbeddedRedis server, Function<Jedis, T> command) {
        var config = DefaultJedisClientConfig.builder()
                .resp2()
                .password(server.password())
                .timeoutMillis(TIMEOUT_MILLIS)
                .build();
        try (var redis = new Jedis(new HostAndPort(Ports.LOOPBACK, server.port()), config)) {
            return command.apply(redis);
        }
    }

    @Override
    public void close() {
        link.close();
        if (server != null) {
            server.close();
        }
    }
}
