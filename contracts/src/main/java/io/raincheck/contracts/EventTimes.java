package io.raincheck.contracts;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The span in which an event can have happened. A time outside it could not be stored. */
public final class EventTimes {
    private static final Instant END = Instant.parse("2100-01-01T00:00:00Z");

    private EventTimes() {}

    /** Returns the time, or throws {@link InvalidValueException}. */
    public static Instant check(String field, @Nullable Instant value) {
        Instant time = InvalidValueException.required(field, value);
        if (time.isBefore(Instant.EPOCH) || !time.isBefore(END)) {
            throw new InvalidValueException(field, "must lie in the years 1970 to 2099").coded("TIME_OUT_OF_RANGE");
        }
        return time;
    }
}
