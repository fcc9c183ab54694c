package io.raincheck.sandbox.wallet;

import static io.raincheck.contracts.InvalidValueException.required;

import io.raincheck.contracts.Ids;
import io.raincheck.contracts.grab.Packet;

/** The body of a payout request. */
public record Payment(String payoutId, String roundId, String userId, Packet packet) {
    public Payment {
        Ids.name("payoutId", payoutId);
        Ids.name("roundId", roundId);
        Ids.text("userId", userId);
        required("packet", packet);
    }
}
