package io.raincheck.system.bench;

import static io.raincheck.system.bench.GrabRaces.MILLION;

import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;

/** How evenly one round's work spreads over a Redis Cluster of three masters. */
final class ClusterShare {
    private ClusterShare() {}

    static void measure(Contest contest, Services services) {
        try (var cluster = new RedisMasters()) {
            cluster.start(3);
            var settings = new HashMap<>(RainServices.NO_WALLET);
            settings.put("RAINCHECK_REDIS_URL", cluster.url());
            List<RedisGauges> masters =
                    cluster.nodeUrls().stream().map(RedisGauges::new).toList();
            try (var rains = new RainServices(services, settings)) {
                Load load = Load.byChance(contest.scaled(MILLION / 2.0), 100);
                double share = rains.played(load, () -> busiestShare(masters, () -> rains.answer(load)));
                contest.report().note("1% chance: the busiest of three Redis masters", 100 * share, "% of their time");
            } finally {
                masters.forEach(RedisGauges::close);
            }
        }
    }

    private static double busiestShare(List<RedisGauges> masters, Runnable work) {
        List<Double> before =
                masters.stream().map(RedisGauges::processorSeconds).toList();
        work.run();
        var seconds = IntStream.range(0, masters.size())
                .mapToDouble(node -> masters.get(node).processorSeconds() - before.get(node))
                .summaryStatistics();
        return seconds.getMax() / seconds.getSum();
    }
}
