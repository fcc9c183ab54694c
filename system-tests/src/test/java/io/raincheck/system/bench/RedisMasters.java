package io.raincheck.system.bench;

import io.raincheck.sandbox.servers.Directories;
import io.raincheck.sandbox.servers.EmbeddedRedis;
import io.raincheck.sandbox.servers.Ports;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A Redis Cluster without replicas, whose masters hold equal shares of the slots. */
final class RedisMasters implements AutoCloseable {
    private static final int SLOTS = 16_384;

    /** How far above a node's port its cluster bus listens. */
    private static final int BUS = 10_000;

    private final Path directory = Directories.temporary();
    private final List<EmbeddedRedis> nodes = new ArrayList<>();

    void start(int count) {
        for (int index = 0; index < count; index++) {
            var node = new EmbeddedRedis(
                    directory.resolve("node" + index), freePort(), "requirepass bench", "cluster-enabled yes");
            nodes.add(node);
            node.start();
            try (var redis = RedisGauges.connect(node.url())) {
                redis.clusterAddSlotsRange(index * SLOTS / count, (index + 1) * SLOTS / count - 1);
                redis.clusterMeet(Ports.LOOPBACK, nodes.get(0).port());
            }
        }
        for (String url : nodeUrls()) {
            try (var redis = RedisGauges.connect(url)) {
                Stopwatch.until(() -> redis.clusterInfo().contains("cluster_state:ok"));
            }
        }
    }

    String url() {
        return nodes.get(0).url().replace("redis://", "redis-cluster://");
    }

    List<String> nodeUrls() {
        return nodes.stream().map(EmbeddedRedis::url).toList();
    }

    private static int freePort() {
        return IntStream.generate(Ports::free)
                .filter(port -> port + BUS < 65_536 && Ports.isFree(port + BUS))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public void close() {
        nodes.forEach(EmbeddedRedis::stop);
        Directories.delete(directory);
    }
}
