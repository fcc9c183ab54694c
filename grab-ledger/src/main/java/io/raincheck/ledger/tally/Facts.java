package io.raincheck.ledger.tally;

import io.raincheck.contracts.round.PrizeBudget;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.Settlement;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a round's statistics take from PostgreSQL rather than from its admitted results.
 *
 * @param definedAt when the budget last changed
 * @param settlement present once the round is settled and all its results were counted before this
 */
public record Facts(
        String roundId,
        long revision,
        int packets,
        List<PrizeBudget> budget,
        Instant definedAt,
        long limited,
        @Nullable Settlement settlement) {
    public static final Comparator<Facts> OLDEST_FIRST = Comparator.comparing((Facts facts) -> facts.settlement != null)
            .thenComparingLong(Facts::revision)
            .thenComparingLong(Facts::limited);

    public static Facts of(Round round, Instant definedAt, long limited, @Nullable Settlement settlement) {
        return new Facts(
                round.roundId(), round.revision(), round.packets(), round.budget(), definedAt, limited, settlement);
    }

    /** The newer of the two, with the earlier's time if the budget has not changed. */
    public Facts after(@Nullable Facts known) {
        if (known == null) {
            return this;
        }
        if (OLDEST_FIRST.compare(this, known) <= 0) {
            return known;
        }
        Instant since = budget.equals(known.budget) ? known.definedAt : definedAt;
        return new Facts(roundId, revision, packets, budget, since, limited, settlement);
    }
}
