package io.raincheck.system.faults;

import static java.util.stream.Collectors.joining;

import io.raincheck.sandbox.servers.Ports;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import redis.clients.jedis.Jedis;

/** A Redis Cluster of three masters, each with a replica. */
final class RedisCluster implements RedisServers {
    private static final int MASTERS = 3;
    private static final int SLOTS = 16_384;

    private final String password = UUID.randomUUID().toString();
    private final List<RedisNode> nodes;

    RedisCluster(Path directory) {
        nodes = IntStream.range(0, 2 * MASTERS)
                .mapToObj(n -> new RedisNode(directory.resolve("redis-" + n), password))
                .toList();
    }

    @Override
    public void start() {
        nodes.forEach(RedisCluster::start);
        // The nodes gossip more often with a short time-out, and so agree sooner.
        downAfter(DOWN_AFTER_MILLIS);
        for (RedisNode node : nodes) {
            node.run(redis -> redis.clusterMeet(Ports.LOOPBACK, nodes.get(0).port));
        }
        for (int i = 0; i < MASTERS; i++) {
            int[] slots = IntStream.range(i * SLOTS / MASTERS, (i + 1) * SLOTS / MASTERS)
                    .toArray();
            nodes.get(i).run(redis -> redis.clusterAddSlots(slots));
            String masterId = nodes.get(i).run(Jedis::clusterMyId);
            RedisNode replica = nodes.get(MASTERS + i);
            Waits.askUntil(
                    "a replica to meet its master",
                    () -> replica.run(redis -> redis.clusterReplicate(masterId)).equals("OK"));
        }
        awaitWhole();
        downAfter(NEVER_DOWN_MILLIS);
    }

    private static void start(RedisNode node) {
        node.start(List.of(
                "cluster-enabled yes",
                "cluster-announce-ip " + Ports.LOOPBACK,
                "cluster-announce-port " + node.link.port(),
                "cluster-node-timeout " + NEVER_DOWN_MILLIS,
                "cluster-replica-validity-factor 0"));
    }

    @Override
    public Map<String, String> environment() {
        String addresses = nodes.stream()
                .map(node -> Ports.LOOPBACK + ":" + node.link.port())
                .collect(joining(","));
        return Map.of("RAINCHECK_REDIS_URL", "redis-cluster://:" + password + "@" + addresses);
    }

    @Override
    public List<RedisNode> masters() {
        return nodes.stream().filter(RedisNode::isMaster).toList();
    }

    @Override
    public void crash(RedisNode master) {
        master.kill();
        start(master);
        awaitWhole();
    }

    @Override
    public void failOver(RedisNode dead) {
        awaitWhole();
        downAfter(DOWN_AFTER_MILLIS);
        dead.kill();
        List<RedisNode> living = nodes.stream().filter(node -> node != dead).toList();
        Waits.askUntil(
                "the Cluster to promote the replica",
                () -> living.stream().filter(RedisNode::isMaster).count() == MASTERS);
        start(dead);
        awaitWhole();
        downAfter(NEVER_DOWN_MILLIS);
    }

    private void awaitWhole() {
        Waits.askUntil(
                "every node of the Cluster to see three masters and their replicas",
                () -> nodes.stream().allMatch(RedisCluster::seesAWholeCluster));
    }

    private static boolean seesAWholeCluster(RedisNode node) {
        String seen = node.run(Jedis::clusterNodes);
        return node.run(Jedis::clusterInfo).contains("cluster_state:ok")
                && !seen.contains("fail")
                && seen.lines().filter(line -> line.contains("slave")).count() == MASTERS
                && (node.isMaster() || node.followsAMaster());
    }

    private void downAfter(String millis) {
        for (RedisNode node : nodes) {
            node.run(redis -> redis.configSet("cluster-node-timeout", millis));
        }
    }

    @Override
    public void close() {
        nodes.forEach(RedisNode::close);
    }
}
