package io.raincheck.contracts.round;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;

/** Where a round is in its life. */
public enum RoundState {
    SCHEDULED,
    OPEN,
    PAUSED,
    CLOSING,
    SETTLED,
    CANCELLED,
    /** A value from a later release. */
    @JsonEnumDefaultValue
    UNRECOGNIZED
}
