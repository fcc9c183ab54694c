package io.raincheck.contracts.grab;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;

/** What became of a grab request. */
public enum Outcome {
    WON,
    CAPPED,
    MISSED,
    SOLD_OUT,
    NOT_STARTED,
    ENDED,
    UNKNOWN_ROUND,
    PAUSED,
    BLOCKED,
    /** A value from a later release. */
    @JsonEnumDefaultValue
    UNRECOGNIZED,
    /** The user has used up the round's {@code maxTriesPerUser}. It comes last so that no released ordinal changes. */
    LIMITED;

    /** Whether the round let the request in. Only such requests are remembered and counted. */
    public boolean admitted() {
        return this == WON || this == CAPPED || this == MISSED || this == SOLD_OUT;
    }
}
