package io.raincheck.contracts.round;

import static io.raincheck.contracts.InvalidValueException.required;

import io.raincheck.contracts.EventTimes;
import io.raincheck.contracts.Ids;
import io.raincheck.contracts.InvalidValueException;
import io.raincheck.contracts.grab.PrizeKind;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A finished round's totals, counted from the ledger.
 *
 * @param resultsEndOffsets by partition, the offset of the results topic below which all its admitted requests lie
 */
public record Settlement(
        Instant settledAt,
        int won,
        int winners,
        int leftOver,
        List<PrizeTotals> prizes,
        @Nullable Luckiest luckiest,
        Map<Integer, Long> resultsEndOffsets) {
    public Settlement {
        EventTimes.check("settledAt", settledAt);
        if (required("prizes", prizes).stream().anyMatch(Objects::isNull)) {
            throw new InvalidValueException("prizes", "must not hold null");
        }
        if (required("resultsEndOffsets", resultsEndOffsets).values().stream().anyMatch(Objects::isNull)) {
            throw new InvalidValueException("resultsEndOffsets", "must not hold null");
        }
    }

    /** What was won and what is left of one prize, in packets and in amount. */
    public record PrizeTotals(String id, PrizeKind kind, int won, long amountWon, int leftOver, long amountLeftOver) {
        public PrizeTotals {
            Ids.name("id", id);
            required("kind", kind);
        }
    }
}
