package io.raincheck.system.faults;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongSupplier;

/** Follows two counts, of work that is due and of work that is done, and finds how long the second trailed the first. */
final class Lag {
    private record Mark(long nanos, long due) {}

    final String name;
    private final LongSupplier due;
    private final LongSupplier done;
    private final Deque<Mark> unreached = new ArrayDeque<>();
    private long longestNanos;

    Lag(String name, LongSupplier due, LongSupplier done) {
        this.name = name;
        this.due = due;
        this.done = done;
    }

    synchronized void sample(long nanos) {
        unreached.add(new Mark(nanos, due.getAsLong()));
        longestNanos = Math.max(longestNanos, nanos - unreached.element().nanos());
        long reached = done.getAsLong();
        while (!unreached.isEmpty() && unreached.element().due() <= reached) {
            unreached.remove();
        }
    }

    /** Whether all that the samples up to that time found due is done. */
    synchronized boolean caughtUpWith(long nanos) {
        return unreached.isEmpty() || unreached.element().nanos() - nanos > 0;
    }

    synchronized Duration longest() {
        return Duration.ofNanos(longestNanos);
    }
}
