package io.raincheck.notifier.dispatch;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Sending has stopped, in all notifiers, but for a probe now and then.
 *
 * @param scope a sale's id, or {@link #CHANNEL}
 */
public record Pause(String scope, String reason, @Nullable String detail, Instant since, Instant probeAt) {
    public static final String CHANNEL = "";
}
