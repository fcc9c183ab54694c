package io.raincheck.contracts.round;

import io.raincheck.contracts.grab.PrizeKind;
import org.jspecify.annotations.Nullable;

/** {@code count} packets: of {@code each}, or sharing {@code total} at random within {@code min} and {@code max}. */
public record Prize(
        String id,
        PrizeKind kind,
        int count,
        @Nullable Long each,
        @Nullable Long total,
        @Nullable Long min,
        @Nullable Long max,
        @Nullable String sku) {}
