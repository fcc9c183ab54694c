package io.raincheck.contracts.round;

import static io.raincheck.contracts.InvalidValueException.required;

import com.fasterxml.jackson.annotation.JsonProperty;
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
 * A round's absolute totals. Each admitted request counts once.
 *
 * @param asOf the time of the newest event counted
 * @param isFinal the round is settled and its results are counted: nothing will change
 * @param participants distinct users: exact up to a million, and an estimate within 2% above that
 * @param limited how many results were {@code LIMITED}. They are not in {@code requests} or {@code outcomes}, and a
 *     request that was answered twice counts twice.
 */
public record RoundStats(
        String roundId,
        Instant asOf,
        @JsonProperty("final") boolean isFinal,
        long packets,
        long remaining,
        long requests,
        long participants,
        long winners,
        Map<String, Long> outcomes,
        List<PrizeStats> prizes,
        @Nullable Luckiest luckiest,
        long limited) {
    public RoundStats {
        Ids.name("roundId", roundId);
        EventTimes.check("asOf", asOf);
        required("outcomes", outcomes).forEach((outcome, count) -> required(Ids.name("outcomes", outcome), count));
        if (required("prizes", prizes).stream().anyMatch(Objects::isNull)) {
            throw new InvalidValueException("prizes", "must not hold null");
        }
    }

    /** The totals of a round in which no request was limited. */
    public RoundStats(
            String roundId,
            Instant asOf,
            boolean isFinal,
            long packets,
            long remaining,
            long requests,
            long participants,
            long winners,
            Map<String, Long> outcomes,
            List<PrizeStats> prizes,
            @Nullable Luckiest luckiest) {
        this(
                roundId,
                asOf,
                isFinal,
                packets,
                remaining,
                requests,
                participants,
                winners,
                outcomes,
                prizes,
                luckiest,
                0);
    }

    /** How many of a prize's {@code count} packets were won, and what they are worth. */
    public record PrizeStats(String id, PrizeKind kind, long count, long won, long amountWon) {
        public PrizeStats {
            Ids.name("id", id);
        }
    }
}
