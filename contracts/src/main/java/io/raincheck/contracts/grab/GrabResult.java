package io.raincheck.contracts.grab;

import static io.raincheck.contracts.InvalidValueException.required;

import io.raincheck.contracts.EventTimes;
import io.raincheck.contracts.Ids;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a request. It may come more than once: deduplicate on {@link #request()}.
 *
 * @param repeat a hint that the request was decided before; the first answer that a reader sees may carry it
 * @param packet present when the outcome is {@code WON}
 * @param requestedAt when the broker appended the request
 */
public record GrabResult(
        String roundId,
        String userId,
        String requestId,
        Outcome outcome,
        boolean repeat,
        @Nullable Packet packet,
        Instant requestedAt,
        Instant decidedAt) {
    public GrabResult {
        Ids.name("roundId", roundId);
        Ids.text("userId", userId);
        Ids.text("requestId", requestId);
        required("outcome", outcome);
        EventTimes.check("requestedAt", requestedAt);
        EventTimes.check("decidedAt", decidedAt);
        if (outcome == Outcome.WON) {
            required("packet", packet);
        }
    }

    public GrabRequest request() {
        return new GrabRequest(roundId, userId, requestId);
    }
}
