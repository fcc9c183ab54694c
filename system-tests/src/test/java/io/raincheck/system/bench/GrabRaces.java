package io.raincheck.system.bench;

import io.raincheck.system.bench.Contest.Contender;
import java.util.List;

/** The races for red packets. A slow baseline gets a smaller load, which if anything flatters it. */
final class GrabRaces implements AutoCloseable {
    static final int MILLION = 1_000_000;
    static final String REQUESTS = "requests/s";
    static final String WORKER = "Raincheck, worker alone";
    static final String WITH_STATISTICS = "Raincheck, until counted";
    private static final String PER_RECORD = "Per-record pipeline";
    private static final String SCRIPT = "Redis alone, Lua per grab";
    private static final String LOCKED = "Redis alone, JVM lock";
    private static final String CEILING = "Ceiling";
    private static final int CEILING_THREADS = 2;

    private final Contest contest;
    private final Services services;
    private RainServices rains;

    GrabRaces(Contest contest, Services services) {
        this.contest = contest;
        this.services = services;
    }

    void oneInTenWins() {
        String work = "One in ten wins";
        RainServices raincheck = rains();
        try (var pool = new PlainPool();
                var perRecord = new PerRecordPipeline(pool);
                var ceiling = ceiling()) {
            contest.hold(
                    work,
                    REQUESTS,
                    List.of(
                            new Contender(WORKER, MILLION, size -> raincheck.drain(Load.of(1, size, 10))),
                            new Contender(PER_RECORD, MILLION / 2, size -> perRecord.drain(Load.of(1, size, 10))),
                            new Contender(
                                    SCRIPT, MILLION / 2, size -> pool.alone(Load.of(1, size, 10), pool::grabByScript)),
                            new Contender(
                                    WITH_STATISTICS, MILLION, size -> raincheck.drainAndCount(Load.of(1, size, 10))),
                            new Contender(CEILING, MILLION, size -> ceiling.drain(Load.of(1, size, 10))),
                            new Contender(
                                    LOCKED,
                                    MILLION / 10,
                                    size -> pool.alone(Load.of(1, size, 10), pool::grabUnderLock))));
        }
        contest.report().compare(work, WORKER, PER_RECORD, "at least 4×");
        contest.report().compare(work, WORKER, SCRIPT, "at least 1.5×");
        contest.report().compare(work, WORKER, CEILING, "at least 0.3×");
        contest.report().compare(work, WORKER, LOCKED, "");
        contest.report().compare(work, WITH_STATISTICS, PER_RECORD, "at least 2×");
    }

    void allWin() {
        String work = "Every request wins";
        RainServices raincheck = rains();
        try (var pool = new PlainPool();
                var perRecord = new PerRecordPipeline(pool)) {
            contest.hold(
                    work,
                    REQUESTS,
                    List.of(
                            new Contender(WORKER, MILLION, size -> raincheck.drain(Load.of(1, size, 1))),
                            new Contender(PER_RECORD, MILLION / 10, size -> perRecord.drain(Load.of(1, size, 1)))));
        }
        contest.report().compare(work, WORKER, PER_RECORD, "at least 5×");
    }

    void latency() {
        String work = "Steady 10,000 a second";
        int requests = 15 * SteadyLoad.PER_SECOND;
        RainServices raincheck = rains();
        try (var ceiling = ceiling()) {
            contest.hold(
                    work,
                    "ms at p99",
                    List.of(
                            new Contender(WORKER, requests, size -> raincheck.p99(Load.of(1, size, 5))),
                            new Contender(CEILING, requests, size -> ceiling.p99(Load.of(1, size, 5)))));
        }
        contest.report().compare(work, WORKER, CEILING, "at most 3×");
    }

    void payouts() {
        try (var paying = new RainServices(services, true)) {
            contest.hold(
                    "Pay a wallet that answers at once",
                    "payouts/s",
                    List.of(new Contender("Raincheck", 50_000, size -> paying.pay(Load.of(1, size, 1)))));
        }
    }

    /** Started on first use, and kept warm from race to race. */
    RainServices rains() {
        if (rains == null) {
            rains = new RainServices(services, false);
        }
        return rains;
    }

    private static Pipeline ceiling() {
        return new Pipeline(CEILING_THREADS, request -> 0);
    }

    @Override
    public void close() {
        if (rains != null) {
            rains.close();
        }
    }
}
