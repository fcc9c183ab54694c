package io.raincheck.system.bench;

import static io.raincheck.system.bench.GrabRaces.MILLION;

import io.raincheck.sandbox.servers.TestServers;
import java.util.LinkedHashMap;
import java.util.function.DoubleSupplier;

/** What a million requests from 100,000 users cost each part, in processor time and in Redis's memory. */
final class Costs {
    private static final double MIB = 1 << 20;
    private static final int SECONDS_TO_FREE = 15;

    private final Contest contest;
    private final Report report;
    private final RainServices rains;

    Costs(Contest contest, RainServices rains) {
        this.contest = contest;
        this.report = contest.report();
        this.rains = rains;
    }

    void measure() {
        if (contest.warmUp() > 0) {
            rains.drainAndCount(Load.byChance(contest.scaled(MILLION * contest.warmUp()), 10));
        }
        try (var redis = new RedisGauges(rains.installation().environment().get("RAINCHECK_REDIS_URL"))) {
            measure(redis, "10% chance", Load.byChance(contest.scaled(MILLION), 10));
            measure(redis, "1% chance", Load.byChance(contest.scaled(MILLION), 100));
        }
    }

    private void measure(RedisGauges redis, String name, Load load) {
        redis.wipe();
        double empty = redis.usedBytes();
        rains.rounds().open(load);
        double loaded = redis.usedBytes();

        double redisSeconds = redis.processorSeconds();
        var parts = new LinkedHashMap<String, DoubleSupplier>();
        parts.put("worker", ProcessorTime.of(rains.worker())::seconds);
        parts.put("statistics", ProcessorTime.of(rains.ledger())::seconds);
        parts.put("Redis", () -> redis.processorSeconds() - redisSeconds);
        parts.put("PostgreSQL", ProcessorTime.of(postgres())::seconds);
        parts.put("broker", ProcessorTime.ofBroker()::seconds);
        rains.count(load);
        parts.forEach((part, seconds) -> report.note(
                name + ": processor time of " + part,
                seconds.getAsDouble() * MILLION / load.requests(),
                "s per million requests"));

        // The wins' memory is charged to the losses too.
        double grown = redis.usedBytes() - loaded;
        long losses = load.requests()
                - rains.rounds().stats(load.roundId()).outcomes().getOrDefault("WON", 0L);
        report.note(name + ": Redis for each loss", grown / (double) losses, "bytes");

        rains.settle(load);
        var freeing = new Stopwatch();
        Stopwatch.until(() -> redis.usedBytes() - empty < MIB || freeing.seconds() > SECONDS_TO_FREE);
        report.note(name + ": Redis after settlement, above its size before", (redis.usedBytes() - empty) / MIB, "MiB");
    }

    private static ProcessHandle postgres() {
        return ProcessHandle.of(TestServers.shared().postgres().pid()).orElseThrow();
    }
}
