package io.raincheck.contracts.payout;

import static io.raincheck.contracts.InvalidValueException.required;

import io.raincheck.contracts.Ids;
import io.raincheck.contracts.grab.Packet;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A payout changed its state. */
public record PayoutStatus(
        String payoutId,
        String roundId,
        String userId,
        Packet packet,
        PayoutState state,
        @Nullable String reason,
        Instant occurredAt) {
    public PayoutStatus {
        Ids.name("payoutId", payoutId);
        Ids.name("roundId", roundId);
        Ids.text("userId", userId);
        required("packet", packet);
        required("state", state);
        required("occurredAt", occurredAt);
    }
}
