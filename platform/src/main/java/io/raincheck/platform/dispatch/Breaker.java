package io.raincheck.platform.dispatch;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Pauses a scope when its calls fail in a row, and resumes it when a probe gets through. */
public final class Breaker {
    /** After this long without a failure, earlier failures say nothing about the next one. */
    private static final Duration MEMORY = Duration.ofMinutes(5);

    /** A service's rule for what an outcome says about the other side's health. One thread calls it at a time. */
    public interface Policy<C, O> {
        void judge(EndedCall<C, O> ended, Breaker breaker);
    }

    /** By scope, and then by how many of them pause it: mild failures do not count toward a pause for grave ones. */
    private final Map<String, Map<Integer, Integer>> failuresInARow = new HashMap<>();

    private final Pauses pauses;
    private final Pacer pacer;
    private final Clock clock;
    private Instant forgetAt = Instant.MIN;

    Breaker(Pauses pauses, Pacer pacer, Clock clock) {
        this.pauses = pauses;
        this.pacer = pacer;
        this.clock = clock;
    }

    public void succeeded(String scope, EndedCall<?, ?> ended) {
        failuresInARow.remove(scope);
        // A call from before the pause proves nothing: it may have had the last of the quota.
        if (ended.probe()) {
            pauses.lift(scope);
        }
    }

    public void failed(String scope, EndedCall<?, ?> ended, Pause.Cause cause, int failuresToPause) {
        Instant now = clock.instant();
        if (now.isAfter(forgetAt)) {
            failuresInARow.clear();
        }
        forgetAt = now.plus(MEMORY);
        if (failuresInARow.computeIfAbsent(scope, first -> new HashMap<>()).merge(failuresToPause, 1, Integer::sum)
                >= failuresToPause) {
            failuresInARow.remove(scope);
            pauses.impose(scope, cause);
        } else if (ended.probe()) {
            pauses.explain(scope, cause);
        }
    }

    public void throttled() {
        pacer.slowDown();
    }

    public boolean isPaused(String scope) {
        return pauses.isPaused(scope);
    }
}
