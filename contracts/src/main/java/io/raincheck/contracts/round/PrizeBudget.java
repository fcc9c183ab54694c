package io.raincheck.contracts.round;

import static io.raincheck.contracts.InvalidValueException.required;

import io.raincheck.contracts.Ids;
import io.raincheck.contracts.grab.PrizeKind;

/** All that a round may give of one prize, top-ups included: {@code count} packets worth {@code amount} together. */
public record PrizeBudget(String id, PrizeKind kind, int count, long amount) {
    public PrizeBudget {
        Ids.name("id", id);
        required("kind", kind);
    }
}
