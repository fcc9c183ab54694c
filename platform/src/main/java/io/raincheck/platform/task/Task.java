package io.raincheck.platform.task;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Guarded work, running or lately finished. */
public record Task(String name, State state, @Nullable String result, Instant changedAt) {
    /** A task whose holder died has no state: {@code RUNNING} expires with its lease. */
    public enum State {
        RUNNING,
        DONE,
        FAILED
    }
}
