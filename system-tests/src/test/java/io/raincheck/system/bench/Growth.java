package io.raincheck.system.bench;

import static io.raincheck.system.bench.GrabRaces.MILLION;
import static io.raincheck.system.bench.GrabRaces.REQUESTS;

import io.raincheck.system.bench.Contest.Contender;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What becomes of a rain at ten times the size. */
final class Growth {
    private static final double MIB = 1 << 20;
    private static final String WORK = "Growth, whole system";
    private static final String USUAL = "Usual size";
    private static final String TENFOLD = "Ten times";

    private final Contest contest;
    private final Report report;
    private final RainServices rains;

    Growth(Contest contest, RainServices rains) {
        this.contest = contest.once();
        this.report = contest.report();
        this.rains = rains;
    }

    void measure() {
        contest.hold(
                WORK,
                REQUESTS,
                new Contender(USUAL, MILLION, size -> rains.drainAndCount(Load.sellingOut(1, size, 10))));
        try (var redis = new RedisGauges(rains.installation().environment().get("RAINCHECK_REDIS_URL"))) {
            tenfold(redis);
            report.note("Longest script", redis.longestScriptMillis(), "ms");
        }
    }

    private void tenfold(RedisGauges redis) {
        Load load = Load.sellingOut(1, contest.scaled(10 * MILLION), 10);
        redis.wipe();
        double redisBefore = redis.usedBytes();
        var loading = new Stopwatch();
        rains.rounds().open(load);
        report.note("Draw, store and load " + Report.number(load.packets()) + " packets", loading.seconds(), "s");
        report.add(WORK, TENFOLD, REQUESTS, load.requests(), rains.count(load));
        report.compare(WORK, USUAL, TENFOLD);
        report.note(
                "Redis for each request, at one tap a user",
                (redis.usedBytes() - redisBefore) / load.requests(),
                "bytes");
        report.note("Streams stores before settlement", storeBytes() / MIB, "MiB");

        // All but this packet are won, which is the most that a rebuild can have to restore.
        rains.rounds().addOnePacket(load.roundId());
        redis.wipe();
        var rebuilding = new Stopwatch();
        rains.rounds().winOne(load.roundId());
        report.note("Rebuild that pool from the ledger", rebuilding.seconds(), "s");

        rains.settle(load);
        report.note("Streams stores after settlement", storeBytes() / MIB, "MiB");
    }

    private double storeBytes() {
        try (Stream<Path> files = Files.walk(rains.installation().stateDirectory())) {
            return files.mapToDouble(file -> (double) file.toFile().length()).sum();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
