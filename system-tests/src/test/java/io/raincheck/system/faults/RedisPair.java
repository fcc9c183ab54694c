package io.raincheck.system.faults;

import io.raincheck.sandbox.servers.EmbeddedRedis;
import io.raincheck.sandbox.servers.Ports;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A Redis master, its replica and a Sentinel. */
final class RedisPair implements RedisServers {
    private static final String NAME = "main";

    private final String password = UUID.randomUUID().toString();
    private final EmbeddedRedis sentinel;
    private RedisNode master;
    private RedisNode replica;

    RedisPair(Path directory) {
        master = new RedisNode(directory.resolve("redis-a"), password);
        replica = new RedisNode(directory.resolve("redis-b"), password);
        sentinel = new EmbeddedRedis(
                directory.resolve("sentinel"),
                Ports.free(),
                "sentinel monitor %s %s %s 1".formatted(NAME, Ports.LOOPBACK, master.link.port()),
                "sentinel auth-pass " + NAME + " " + password,
                "sentinel down-after-milliseconds " + NAME + " " + NEVER_DOWN_MILLIS,
                "sentinel failover-timeout " + NAME + " 5000");
    }

    @Override
    public void start() {
        master.start(List.of());
        startReplica();
        awaitReplication();
        sentinel.start();
    }

    @Override
    public Map<String, String> environment() {
        return Map.of(
                "RAINCHECK_REDIS_URL",
                "redis-sentinel://:%s@%s:%s/%s".formatted(password, Ports.LOOPBACK, sentinel.port(), NAME),
                "RAINCHECK_REDIS_SENTINEL_PASSWORD",
                sentinel.password());
    }

    @Override
    public List<RedisNode> masters() {
        return List.of(master);
    }

    @Override
    public void crash(RedisNode node) {
        node.kill();
        node.start(List.of());
    }

    @Override
    public void failOver(RedisNode dead) {
        awaitReplication();
        Waits.askUntil(
                "Sentinel to see the replica",
                () -> RedisNode.run(sentinel, redis -> redis.sentinelReplicas(NAME)).stream()
                        .anyMatch(seen -> seen.get("flags").equals("slave")));
        downAfter(DOWN_AFTER_MILLIS);
        dead.kill();
        Waits.askUntil(
                "Sentinel to promote the replica",
                () -> RedisNode.run(sentinel, redis -> redis.sentinelGetMasterAddrByName(NAME))
                        .contains(Integer.toString(replica.link.port())));
        downAfter(NEVER_DOWN_MILLIS);
        master = replica;
        replica = dead;
        startReplica();
    }

    private void startReplica() {
        replica.start(List.of("replicaof " + Ports.LOOPBACK + " " + master.link.port()));
    }

    private void awaitReplication() {
        Waits.askUntil("the replica to follow", replica::followsAMaster);
    }

    private void downAfter(String millis) {
        RedisNode.run(sentinel, redis -> redis.sentinelSet(NAME, Map.of("down-after-milliseconds", millis)));
    }

    @Override
    public void close() {
        sentinel.close();
        replica.close();
        master.close();
    }
}
