package io.raincheck.ledger.tally;

import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.round.Luckiest;
import io.raincheck.contracts.round.PrizeBudget;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.contracts.round.RoundStats.PrizeStats;
import io.raincheck.contracts.round.Settlement;
import io.raincheck.contracts.round.TimelinePoint;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts each request of one round once. The totals depend on which results were seen, not on how often or when. */
public final class RoundTally {
    private final Fingerprints requests = new Fingerprints();
    private final Fingerprints winners = new Fingerprints();
    private final Participants participants = new Participants();
    private final Timeline timeline = new Timeline();
    private final long[] outcomes = new long[Digest.OUTCOMES.size()];
    private final Map<String, Won> prizes = new HashMap<>();
    private Digest.@Nullable Win luckiest;
    private long newestMillis;

    private record Won(long packets, long amount) {
        static final Won NOTHING = new Won(0, 0);

        Won plus(Won other) {
            return new Won(packets + other.packets, amount + other.amount);
        }
    }

    /** Counts digests written one after another. Returns those that changed something: they alone restore the tally. */
    public byte[] countAll(byte[] digests) {
        var news = new ByteArrayOutputStream(digests.length);
        var in = ByteBuffer.wrap(digests);
        while (in.hasRemaining()) {
            int start = in.position();
            if (count(Digest.read(in))) {
                news.write(digests, start, in.position() - start);
            }
        }
        return news.toByteArray();
    }

    /** Returns whether the result changed anything. */
    public boolean count(Digest result) {
        int before = requests.raise(result.request(), result.rank());
        if (before >= result.rank()) {
            return false;
        }
        outcomes[result.rank()]++;
        if (before == Fingerprints.ABSENT) {
            participants.add(result.user());
            timeline.add(result.second(), 1, 0, 0);
        } else {
            outcomes[before]--;
        }
        Digest.Win win = result.win();
        if (win != null) {
            winners.add(result.user());
            prizes.merge(win.prizeId(), new Won(1, win.amount()), Won::plus);
            timeline.add(result.second(), 0, 1, win.cash() ? win.amount() : 0);
            if (win.cash() && isLuckiest(win)) {
                luckiest = win;
            }
        }
        newestMillis = Math.max(newestMillis, result.decidedAtMillis());
        return true;
    }

    /** The wins counted from results. */
    public long won() {
        return outcomes[Digest.WON];
    }

    /** Up to {@code limit} seconds of the timeline that changed since they were last taken. */
    public List<TimelinePoint> takeChangedSeconds(String roundId, int limit) {
        return timeline.takeChanged(roundId, limit);
    }

    /** The totals so far, of a round whose budget was last changed at {@code definedAt}. */
    public RoundStats running(Round round, Instant definedAt) {
        Instant asOf = Instant.ofEpochMilli(Math.max(newestMillis, definedAt.toEpochMilli()));
        Luckiest best = luckiest == null ? null : new Luckiest(luckiest.userId(), luckiest.amount());
        return stats(round, asOf, false, won(), winners.size(), prizes, best);
    }

    /** The final totals: losses as counted, and all about wins as the ledger has it. */
    public RoundStats settled(Round round, Settlement ledger) {
        Map<String, Won> won = new HashMap<>();
        ledger.prizes().forEach(prize -> won.put(prize.id(), new Won(prize.won(), prize.amountWon())));
        return stats(round, ledger.settledAt(), true, ledger.won(), ledger.winners(), won, ledger.luckiest());
    }

    private RoundStats stats(
            Round round,
            Instant asOf,
            boolean isFinal,
            long won,
            long winnerCount,
            Map<String, Won> wonByPrize,
            @Nullable Luckiest best) {
        Map<String, Long> byOutcome = new LinkedHashMap<>();
        byOutcome.put(Outcome.WON.name(), won);
        for (Outcome loss : List.of(Outcome.MISSED, Outcome.CAPPED, Outcome.SOLD_OUT)) {
            byOutcome.put(loss.name(), outcomes[Digest.OUTCOMES.indexOf(loss)]);
        }
        return new RoundStats(
                round.roundId(),
                asOf,
                isFinal,
                round.packets(),
                Math.max(0, round.packets() - won),
                byOutcome.values().stream().mapToLong(Long::longValue).sum(),
                Math.max(participants.count(), winnerCount),
                winnerCount,
                byOutcome,
                round.budget().stream()
                        .map(prize -> prizeStats(prize, wonByPrize.getOrDefault(prize.id(), Won.NOTHING)))
                        .toList(),
                best);
    }

    private static PrizeStats prizeStats(PrizeBudget prize, Won won) {
        return new PrizeStats(prize.id(), prize.kind(), prize.count(), won.packets(), won.amount());
    }

    private boolean isLuckiest(Digest.Win win) {
        return luckiest == null
                || win.amount() > luckiest.amount()
                || (win.amount() == luckiest.amount() && win.packet() < luckiest.packet());
    }
}
