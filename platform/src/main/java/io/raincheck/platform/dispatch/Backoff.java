package io.raincheck.platform.dispatch;

import java.time.Duration;
import java.util.random.RandomGenerator;

/** Waits that double from {@code first} to {@code longest}, each shortened by up to half so that retries spread out. */
public record Backoff(Duration first, Duration longest) {
    /** The wait after so many failed attempts, counting from 1. */
    public Duration after(int attempts, RandomGenerator random) {
        double millis =
                Math.min((double) longest.toMillis(), Math.scalb((double) first.toMillis(), Math.max(0, attempts - 1)));
        return Duration.ofMillis(Math.round(millis * random.nextDouble(0.5, 1)));
    }
}
