package io.raincheck.contracts.grab;

import static io.raincheck.contracts.InvalidValueException.required;

import io.raincheck.contracts.Ids;
import io.raincheck.contracts.InvalidValueException;
import org.jspecify.annotations.Nullable;

/**
 * One red packet.
 *
 * @param number from 1, unique in its round
 * @param amount fen, coins or pieces, by {@code kind}
 */
public record Packet(
        int number,
        String prizeId,
        PrizeKind kind,
        long amount,
        @Nullable String sku) {
    public Packet {
        Ids.name("prizeId", prizeId);
        required("kind", kind);
        if (number < 1) {
            throw new InvalidValueException("number", "must be at least 1");
        }
        if (amount < 1) {
            throw new InvalidValueException("amount", "must be at least 1");
        }
    }
}
