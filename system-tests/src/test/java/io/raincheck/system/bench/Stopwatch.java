package io.raincheck.system.bench;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Times a run from its start until a condition holds. */
final class Stopwatch {
    static final Duration PATIENCE = Duration.ofMinutes(20);
    private static final Duration GLANCE = Duration.ofMillis(20);

    private final long startNanos;

    Stopwatch() {
        this(Duration.ZERO);
    }

    /** Starts after a delay. */
    Stopwatch(Duration delay) {
        this.startNanos = System.nanoTime() + delay.toNanos();
    }

    double seconds() {
        return (double) (System.nanoTime() - startNanos) / 1e9;
    }

    double secondsUntil(Callable<Boolean> done) {
        until(done);
        return seconds();
    }

    static void until(Callable<Boolean> done) {
        await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(GLANCE)
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .until(done);
    }
}
