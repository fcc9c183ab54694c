package io.raincheck.platform.dispatch;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Calls have stopped in all processes, except for a probe now and then.
 *
 * @param scope the part of the work that has stopped, such as a sale's id, or {@link #CHANNEL} for all of it
 */
public record Pause(String scope, String reason, @Nullable String detail, Instant since, Instant probeAt) {
    public static final String CHANNEL = "";

    /**
     * Why calls stop.
     *
     * @param reason a stable name, such as {@code DAILY_QUOTA}
     * @param detail the other side's own words, which may name a user
     * @param delay the least time to wait before the next probe
     */
    public record Cause(String reason, @Nullable String detail, Duration delay) {}
}
