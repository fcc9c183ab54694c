package io.raincheck.ledger;

import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.grab.Packet;
import io.raincheck.contracts.grab.PrizeKind;
import io.raincheck.contracts.round.Luckiest;
import io.raincheck.contracts.round.PrizeBudget;
import io.raincheck.contracts.round.Release;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.RoundState;
import io.raincheck.contracts.round.Settlement;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Events of a round with one cash prize. */
public final class Samples {
    public static final String ROUND = "rain";
    public static final Instant START = Instant.parse("2026-11-11T12:00:00Z");

    private Samples() {}

    public static GrabResult loss(String user, String request, Outcome outcome) {
        return new GrabResult(ROUND, user, request, outcome, false, null, START, START.plusMillis(5));
    }

    public static GrabResult win(String user, String request, int packet, long fen) {
        return win(ROUND, user, request, packet, fen);
    }

    public static GrabResult win(String roundId, String user, String request, int packet, long fen) {
        var won = new Packet(packet, "cash", PrizeKind.CASH, fen, null);
        return new GrabResult(
                roundId, user, request, Outcome.WON, false, won, START.plusSeconds(1), START.plusSeconds(2));
    }

    public static Round open(long revision, int packets) {
        return round(RoundState.OPEN, revision, packets, null);
    }

    /** Settled with one win of 88 fen, by {@code ann}. */
    public static Round settled(long resultsEnd) {
        var prize = new Settlement.PrizeTotals("cash", PrizeKind.CASH, 1, 88, 9, 912);
        var ledger = new Settlement(
                START.plusSeconds(63), 1, 1, 9, List.of(prize), new Luckiest("ann", 88), Map.of(0, resultsEnd));
        return round(RoundState.SETTLED, 99, 10, ledger);
    }

    private static Round round(RoundState state, long revision, int packets, Settlement ledger) {
        Instant end = START.plusSeconds(60);
        var budget = List.of(new PrizeBudget("cash", PrizeKind.CASH, packets, packets * 100L));
        return new Round(
                ROUND,
                "Rain",
                state,
                revision,
                START,
                end,
                end,
                3,
                1,
                Release.AT_ONCE,
                List.of(),
                List.of(),
                packets,
                budget,
                ledger);
    }
}
