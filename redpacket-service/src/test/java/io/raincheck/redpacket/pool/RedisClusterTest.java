package io.raincheck.redpacket.pool;

import static io.raincheck.contracts.grab.Outcome.WON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.platform.kafka.Received;
import io.raincheck.redpacket.Service;
import io.raincheck.redpacket.SteppedRound;
import io.raincheck.redpacket.grab.Worker;
import io.raincheck.sandbox.servers.EmbeddedRedis;
import io.raincheck.sandbox.servers.Ports;
import io.raincheck.sandbox.servers.TestServers;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

class RedisClusterTest extends SteppedRound {
    private final List<EmbeddedRedis> nodes = new ArrayList<>();

    @AfterEach
    void stopNodes() {
        nodes.forEach(EmbeddedRedis::stop);
    }

    @Test
    void roundsRunOnThreeNodesAndOutliveTheLossOfTheirData(@TempDir Path directory) {
        formCluster(directory);
        var settings = new HashMap<>(TestServers.shared().freshSettings());
        settings.put(
                "raincheck.redis.url",
                "redis-cluster://:pw@127.0.0.1:" + nodes.get(0).port());
        try (var service = new Service(settings, CLOCK, "raincheck.roles=none")) {
            List<String> rounds = List.of("a", "b", "c");
            rounds.forEach(round -> service.call("PUT", "/rounds/" + round, definition(10, "")));
            var batch = rounds.stream()
                    .flatMap(round -> IntStream.range(0, 12)
                            .mapToObj(user -> new Received<>(new GrabRequest(round, "u" + user, "q"), START)))
                    .toList();

            List<GrabResult> first = Worker.answer(service, batch);
            assertThat(first).filteredOn(result -> result.outcome() == WON).hasSize(30);
            assertThat(nodes)
                    .allMatch(node -> on(node, redis -> redis.keys("*:wins")).size() == 1, "holds one round");
            assertThat(nodes)
                    .allMatch(
                            node -> on(node, redis -> redis.keys("*tries:*:a:*"))
                                            .size()
                                    == 4,
                            "holds a third of the tries");
            service.bean(Room.class).keep();
            assertThat(service.get("/tasks").get("items")).hasSize(3);

            nodes.forEach(node -> on(node, redis -> redis.flushAll() + redis.scriptFlush()));
            assertThat(packets(Worker.answer(service, batch))).isEqualTo(packets(first));
        }
    }

    private static Map<GrabRequest, String> packets(List<GrabResult> results) {
        return results.stream()
                .collect(Collectors.toMap(GrabResult::request, result -> String.valueOf(result.packet())));
    }

    private void formCluster(Path directory) {
        for (int i = 0; i < 3; i++) {
            // The cluster's bus takes the port 10,000 above.
            int port = IntStream.generate(Ports::free)
                    .filter(free -> free < 55_000 && Ports.isFree(free + 10_000))
                    .findFirst()
                    .orElseThrow();
            var node = new EmbeddedRedis(directory.resolve("node" + i), port, "requirepass pw", "cluster-enabled yes");
            node.start();
            nodes.add(node);
            int[] slots = IntStream.range(i * 16_384 / 3, (i + 1) * 16_384 / 3).toArray();
            on(
                    node,
                    redis -> redis.clusterAddSlots(slots)
                            + redis.clusterMeet(Ports.LOOPBACK, nodes.get(0).port()));
        }
        await().until(() ->
                nodes.stream().allMatch(node -> on(node, Jedis::clusterInfo).contains("cluster_state:ok")));
    }

    private static <T> T on(EmbeddedRedis node, Function<Jedis, T> command) {
        try (var redis = new Jedis(URI.create(node.url()))) {
            return command.apply(redis);
        }
    }
}
