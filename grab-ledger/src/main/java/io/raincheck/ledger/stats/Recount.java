package io.raincheck.ledger.stats;

import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.contracts.round.Settlement;
import io.raincheck.ledger.tally.Digest;
import io.raincheck.ledger.tally.Facts;
import io.raincheck.ledger.tally.RoundTally;
import java.util.Map;
import java.util.Objects;

/** A settled round that is being counted again. */
final class Recount {
    private final Round round;
    private final RoundTally tally = new RoundTally();
    private long limited;

    Recount(Round round) {
        this.round = round;
    }

    Round round() {
        return round;
    }

    RoundTally tally() {
        return tally;
    }

    RoundStats stats() {
        return tally.totals().stats(Facts.of(round, ledger().settledAt(), limited, ledger()));
    }

    Settlement ledger() {
        return Objects.requireNonNull(round.settlement());
    }

    /** Counts the result, unless it is a loss that was appended after the settlement. */
    void count(GrabResult result, int partition, long offset) {
        if (result.outcome() != Outcome.WON
                && offset >= ledger().resultsEndOffsets().getOrDefault(partition, 0L)) {
            return;
        }
        if (result.outcome() == Outcome.LIMITED) {
            limited++;
        } else if (result.outcome().admitted()) {
            Digest digest = Digest.of(result);
            if (digest.isPossibleIn(round)) {
                tally.count(digest);
            }
        }
    }

    boolean isCompleteAt(Map<Integer, Long> nextOffsets) {
        return tally.totals().won() >= ledger().won()
                && ledger().resultsEndOffsets().entrySet().stream()
                        .allMatch(end -> nextOffsets.getOrDefault(end.getKey(), 0L) >= end.getValue());
    }
}
