package io.raincheck.ledger.stats;

import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.Settlement;
import io.raincheck.ledger.tally.Digest;
import io.raincheck.ledger.tally.RoundTally;
import java.util.Map;
import java.util.Objects;

/** A settled round that is being counted again. */
record Recount(Round round, RoundTally tally) {
    Recount(Round round) {
        this(round, new RoundTally());
    }

    Settlement ledger() {
        return Objects.requireNonNull(round.settlement());
    }

    /** Counts the result, unless it is a loss that was appended after the settlement. */
    void count(GrabResult result, int partition, long offset) {
        if (result.outcome() == Outcome.WON
                || offset < ledger().resultsEndOffsets().getOrDefault(partition, 0L)) {
            tally.count(Digest.of(result));
        }
    }

    boolean isCompleteAt(Map<Integer, Long> nextOffsets) {
        return tally.won() >= ledger().won()
                && ledger().resultsEndOffsets().entrySet().stream()
                        .allMatch(end -> nextOffsets.getOrDefault(end.getKey(), 0L) >= end.getValue());
    }
}
