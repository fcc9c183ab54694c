package io.raincheck.system.faults;

import io.raincheck.sandbox.servers.EmbeddedRedis;
import io.raincheck.sandbox.servers.Ports;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;

/** A Redis master, its replica and a Sentinel. Both are known to all by their links, and keep only snapshots. */
final class RedisPair implements AutoCloseable {
    private static final String NAME = "main";
    private static final int TIMEOUT_MILLIS = 30_000;

    private static final String DOWN_AFTER_MILLIS = "2000";

    /** Outside a failover, so that a busy machine does not bring one about by itself. */
    private static final String NEVER_DOWN_MILLIS = "600000";

    private final class Node {
        final Path directory;
        final int port = Ports.free();
        final Link link = new Link(port);
        EmbeddedRedis server;

        Node(Path directory) {
            this.directory = directory;
        }

        void start() {
            var config = new ArrayList<>(List.of(
                    "requirepass " + password,
                    "masterauth " + password,
                    "appendonly no",
                    "repl-diskless-sync-delay 0",
                    "replica-announce-port " + link.port()));
            if (this != master) {
                config.add("replicaof " + Ports.LOOPBACK + " " + master.link.port());
            }
            server = new EmbeddedRedis(directory, port, config.toArray(String[]::new));
            server.start();
        }
    }

    private final String password = UUID.randomUUID().toString();
    private final EmbeddedRedis sentinel;
    private Node master;
    private Node replica;

    RedisPair(Path directory) {
        master = new Node(directory.resolve("redis-a"));
        replica = new Node(directory.resolve("redis-b"));
        sentinel = new EmbeddedRedis(
                directory.resolve("sentinel"),
                Ports.free(),
                "sentinel monitor %s %s %s 1".formatted(NAME, Ports.LOOPBACK, master.link.port()),
                "sentinel auth-pass " + NAME + " " + password,
                "sentinel down-after-milliseconds " + NAME + " " + NEVER_DOWN_MILLIS,
                "sentinel failover-timeout " + NAME + " 5000");
    }

    void start() {
        master.start();
        replica.start();
        awaitReplication();
        sentinel.start();
    }

    String url() {
        return "redis-sentinel://:%s@%s:%s/%s".formatted(password, Ports.LOOPBACK, sentinel.port(), NAME);
    }

    String sentinelPassword() {
        return sentinel.password();
    }

    Link link() {
        return master.link;
    }

    <T> T onMaster(Function<Jedis, T> command) {
        return on(master.server, command);
    }

    /** Kills the master. It comes back with its last snapshot. */
    void crash() {
        master.server.kill();
        master.start();
    }

    /** Kills the master, leaves the rest to Sentinel, and then brings the dead one back as the replica. */
    void failOver() {
        awaitReplication();
        Waits.askUntil(
                "Sentinel to see the replica",
                () -> on(sentinel, redis -> redis.sentinelReplicas(NAME)).stream()
                        .anyMatch(seen -> seen.get("flags").equals("slave")));
        downAfter(DOWN_AFTER_MILLIS);
        Node dead = master;
        dead.server.kill();
        Waits.askUntil(
                "Sentinel to promote the replica",
                () -> on(sentinel, redis -> redis.sentinelGetMasterAddrByName(NAME))
                        .contains(Integer.toString(replica.link.port())));
        downAfter(NEVER_DOWN_MILLIS);
        master = replica;
        replica = dead;
        replica.start();
    }

    private void awaitReplication() {
        Waits.askUntil(
                "the replica to follow",
                () -> on(replica.server, redis -> redis.info("replication")).contains("master_link_status:up"));
    }

    private void downAfter(String millis) {
        on(sentinel, redis -> redis.sentinelSet(NAME, Map.of("down-after-milliseconds", millis)));
    }

    private static <T> T on(EmbeddedRedis server, Function<Jedis, T> command) {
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
        sentinel.close();
        for (Node node : List.of(replica, master)) {
            node.link.close();
            if (node.server != null) {
                node.server.close();
            }
        }
    }
}
