package io.raincheck.contracts.payout;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;

/** How far the wallet has got with a win. */
public enum PayoutState {
    OWED,
    PENDING,
    PAID,
    REJECTED,
    /** A value from a later release. */
    @JsonEnumDefaultValue
    UNRECOGNIZED
}
