package io.raincheck.contracts.grab;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;

/** What a prize's amounts count: fen, coins or pieces. */
public enum PrizeKind {
    CASH,
    COIN,
    COUPON,
    /** A value from a later release. */
    @JsonEnumDefaultValue
    UNRECOGNIZED
}
