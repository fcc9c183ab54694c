package io.raincheck.ledger.stats;

import io.raincheck.contracts.round.RoundStats;
import org.jspecify.annotations.Nullable;

/**
 * What a rebuild did with one round.
 *
 * @param before the stored statistics, if there were any
 * @param counted what the results give now; absent for a round that is not settled
 */
public record Rebuilt(
        String roundId,
        Verdict verdict,
        String detail,
        @Nullable RoundStats before,
        @Nullable RoundStats counted) {
    /** Whether the new figures were published. */
    public enum Verdict {
        /** The results give the figures that were stored. */
        IDENTICAL,
        /** Other figures were stored, or none; the new ones replace them. */
        REPLACED,
        /** The topic no longer holds all the results, so the stored figures stay. */
        REFUSED,
        /** The round is not settled; its results went to the running count, which takes those it lacks. */
        RUNNING
    }
}
