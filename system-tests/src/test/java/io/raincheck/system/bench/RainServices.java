package io.raincheck.system.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.round.RoundStats;
import io.raincheck.sandbox.client.ApiClient;
import io.raincheck.system.harness.Installation;
import io.raincheck.system.harness.Program;
import io.raincheck.system.harness.Rains;
import java.util.Map;
import java.util.function.DoubleSupplier;

/** Raincheck's side of the grab races: a worker, and a ledger that is frozen except while it has a part to play. */
final class RainServices implements AutoCloseable {
    private final Installation installation;
    private final Program worker;
    private final Program ledger;
    private final ApiClient api;
    private final Feed feed;

    /** Without a wallet, payouts are recorded and stay owed. No baseline pays anyone either. */
    RainServices(Services services, boolean withWallet) {
        installation = services.install(
                withWallet ? Map.of("RAINCHECK_WALLET_RATE", "1000000") : Map.of("RAINCHECK_WALLET_URL", ""));
        worker = services.start(installation, "redpacket-service");
        ledger = services.start(installation, "grab-ledger");
        api = installation.api();
        feed = new Feed(installation.topics());
        // Once a round is final, both have joined their groups.
        Load first = Load.of(1, 10, 1);
        open(first, 1);
        Rains.finish(api, first.roundId());
        ledger.freeze();
    }

    /** Requests a second, with the worker alone. */
    double drain(Load load) {
        return audited(load, 1, () -> feed.drain(load));
    }

    /** Requests a second, until the statistics have counted them all. */
    double drainAndCount(Load load) {
        return audited(load, 1, () -> count(load));
    }

    /** One request in ten wins by chance, so that wins are stored from start to end. */
    double p99(Load load) {
        return audited(
                load,
                0.1,
                () -> SteadyLoad.p99(
                        feed, load, installation.topics().grabRequests().name()));
    }

    /** Payouts a second, from a backlog of wins. */
    double pay(Load load) {
        return audited(load, 1, () -> {
            int goal = installation.wallet().paymentCount() + load.packets();
            feed.drain(load);
            var stopwatch = new Stopwatch();
            ledger.thaw();
            return load.packets()
                    / stopwatch.secondsUntil(() -> installation.wallet().paymentCount() >= goal);
        });
    }

    private double audited(Load load, double winChance, DoubleSupplier run) {
        open(load, winChance);
        double figure = run.getAsDouble();
        settleAndAudit(load);
        return figure;
    }

    /** Defines the rounds, and returns when their pools are loaded. */
    void open(Load load, double winChance) {
        for (String roundId : load.roundIds()) {
            api.put("/rounds/" + roundId, """
                    {"title": "红包雨", "startsAt": "2020-01-01T00:00:00Z", "endsAt": "2099-01-01T00:00:00Z", "winChance": %s,
                     "prizes": [{"id": "cash", "kind": "CASH", "count": %s, "total": %s}]}
                    """.formatted(
                            winChance, load.packetsPerRound(), load.packetsPerRound() * 100L));
        }
        load.roundIds().forEach(this::probe);
    }

    /** Returns when the round has a pool. The grab is a blocked user's, so it takes no packet and is not counted. */
    void probe(String roundId) {
        api.put("/blocked-users/probe", "");
        Rains.grab(api, roundId, "probe", "probe");
    }

    double count(Load load) {
        ledger.thaw();
        return load.requests()
                / feed.release(load).secondsUntil(() -> stats(load.roundId()).requests() >= load.requests());
    }

    void settleAndAudit(Load load) {
        ledger.thaw();
        load.roundIds().forEach(roundId -> api.post("/rounds/" + roundId + "/close"));
        long counted = 0;
        for (String roundId : load.roundIds()) {
            Stopwatch.until(() -> stats(roundId).isFinal());
            counted += stats(roundId).requests();
        }
        assertThat(counted).as("requests counted").isEqualTo(load.requests());
        String[] audit = load.roundIds().size() == 1
                ? new String[] {"audit", "--round", load.roundId()}
                : new String[] {"audit"};
        installation.run(audit).awaitExit(0);
        ledger.freeze();
    }

    Installation installation() {
        return installation;
    }

    private RoundStats stats(String roundId) {
        return api.get("/rounds/" + roundId + "/stats", RoundStats.class);
    }

    @Override
    public void close() {
        feed.close();
        Services.stop(ledger);
        Services.stop(worker);
    }
}
