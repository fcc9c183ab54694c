package io.raincheck.system.bench;

import static io.raincheck.system.bench.GrabRaces.MILLION;
import static io.raincheck.system.bench.GrabRaces.REQUESTS;

import io.raincheck.system.bench.Contest.Contender;
import io.raincheck.system.harness.Servers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.resps.Slowlog;

/** What becomes of a rain at ten times the size, and with a hundred rounds at once. */
final class Growth {
    private static final double MIB = 1 << 20;
    private static final String ONE = "1 round";
    private static final String HUNDRED = "100 rounds";

    private final Contest contest;
    private final Report report;
    private final RainServices rains;

    Growth(Contest contest, Report report, RainServices rains) {
        this.contest = contest;
        this.report = report;
        this.rains = rains;
    }

    void measure() {
        String work = "Many rounds, worker alone";
        contest.hold(
                work,
                REQUESTS,
                List.of(
                        new Contender(ONE, MILLION, size -> rains.drain(Load.of(1, size, 10))),
                        new Contender(
                                HUNDRED, MILLION, size -> rains.drain(Load.of(Math.min(100, size / 10), size, 10)))));
        report.compare(work, HUNDRED, ONE, "at least 0.5×");
        try (var redis = new Jedis(URI.create(Servers.shared().redisUrl().get()), 60_000)) {
            redis.configSet("slowlog-log-slower-than", "1000", "slowlog-max-len", "1000000");
            redis.slowlogReset();
            tenfold(redis);
            report.note("Longest script", longestScriptMillis(redis), "ms");
        }
    }

    private void tenfold(Jedis redis) {
        String work = "Growth, until counted";
        contest.hold(
                work,
                REQUESTS,
                List.of(new Contender("Usual size", MILLION, size -> rains.drainAndCount(Load.of(1, size, 10)))));

        Load load = Load.of(1, contest.scaled(10 * MILLION), 10);
        long redisBefore = usedMemory(redis);
        var loading = new Stopwatch();
        rains.open(load, 1);
        report.note("Draw, store and load " + Report.number(load.packets()) + " packets", loading.seconds(), "s");
        report.add(work, "Ten times", REQUESTS, load.requests(), rains.count(load));
        report.compare(work, "Usual size", "Ten times", "at most 1.3×");
        report.note("Redis, for each request", (double) (usedMemory(redis) - redisBefore) / load.requests(), "bytes");
        report.note("Streams stores before settlement", (double) storeBytes() / MIB, "MiB");

        // Every packet is won by now, which is the most that a rebuild can have to restore.
        redis.keys("*{" + load.roundId() + "}*:counts").forEach(redis::unlink);
        var rebuilding = new Stopwatch();
        rains.probe(load.roundId());
        report.note("Rebuild that pool from the ledger", rebuilding.seconds(), "s");

        rains.settleAndAudit(load);
        report.note(
                "Redis after settlement, above its size before",
                (double) (usedMemory(redis) - redisBefore) / MIB,
                "MiB");
        report.note("Streams stores after settlement", (double) storeBytes() / MIB, "MiB");
    }

    private static long usedMemory(Jedis redis) {
        return redis.info("memory")
                .lines()
                .filter(line -> line.startsWith("used_memory:"))
                .mapToLong(line -> Long.parseLong(line.substring(line.indexOf(':') + 1)))
                .sum();
    }

    private static double longestScriptMillis(Jedis redis) {
        return (double) redis.slowlogGet(-1).stream()
                        .filter(entry -> entry.getArgs().get(0).startsWith("EVAL"))
                        .mapToLong(Slowlog::getExecutionTime)
                        .max()
                        .orElse(0)
                / 1000;
    }

    private long storeBytes() {
        try (Stream<Path> files = Files.walk(rains.installation().stateDirectory())) {
            return files.mapToLong(file -> file.toFile().length()).sum();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
