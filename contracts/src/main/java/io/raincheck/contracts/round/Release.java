package io.raincheck.contracts.round;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;

/** When a round's packets can be won. */
public enum Release {
    AT_ONCE,
    /** Steadily over the round. Packets not taken are carried forward. */
    EVEN,
    /** A value from a later release. */
    @JsonEnumDefaultValue
    UNRECOGNIZED
}
