package io.raincheck.contracts.reminder;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;

/** Where one reminder stands. */
public enum ReminderState {
    SCHEDULED,
    QUEUED,
    SENT,
    DELIVERED,
    UNDELIVERED,
    FAILED,
    UNKNOWN,
    EXPIRED,
    SKIPPED,
    CANCELLED,
    /** A value from a later release. */
    @JsonEnumDefaultValue
    UNRECOGNIZED;

    /** True if the channel accepted the message, whatever it reported later. */
    public boolean wasSent() {
        return this == SENT || this == DELIVERED || this == UNDELIVERED;
    }
}
