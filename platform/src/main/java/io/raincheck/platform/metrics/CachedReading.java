package io.raincheck.platform.metrics;

import io.raincheck.platform.chore.FaultLog;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * A figure that is asked of a server only on demand, and then at most once a second or so, however many scrapes, probes
 * and browsers want it. A server that hangs delays its callers once, and briefly.
 */
public final class CachedReading<T> {
    private static final Duration WAIT = Duration.ofSeconds(2);

    /** A busy server answers late, and that is just when its figures matter. */
    private static final Duration KEEP = Duration.ofSeconds(30);

    private record Taken<T>(T figure, Instant at) {}

    private final String name;
    private final Duration fresh;
    private final Clock clock;
    private final Supplier<T> measure;
    private final FaultLog faults;
    private CompletableFuture<Optional<T>> answer = CompletableFuture.completedFuture(Optional.empty());
    private volatile Optional<T> latest = Optional.empty();
    private volatile Optional<Taken<T>> lastGood = Optional.empty();
    private boolean measuring;
    private long staleAt = System.nanoTime();

    public CachedReading(String name, Duration fresh, Clock clock, Supplier<T> measure) {
        this.name = name;
        this.fresh = fresh;
        this.clock = clock;
        this.measure = measure;
        this.faults = new FaultLog(name, clock);
    }

    /** Empty when the server fails, or has been silent for two seconds. */
    public Optional<T> get() {
        return current().join().or(() -> latest);
    }

    /** As {@link #get}, or else the last figure that came, for 30 seconds. */
    public Optional<T> recent() {
        return get().or(() -> lastGood.filter(
                        taken -> clock.instant().isBefore(taken.at().plus(KEEP)))
                .map(Taken::figure));
    }

    /** Has the measuring begin, so that several readings can be waited for side by side. */
    public synchronized CompletableFuture<Optional<T>> current() {
        if (!measuring && System.nanoTime() - staleAt >= 0) {
            measuring = true;
            latest = Optional.empty();
            var next = new CompletableFuture<Optional<T>>()
                    .completeOnTimeout(Optional.empty(), WAIT.toMillis(), TimeUnit.MILLISECONDS);
            answer = next;
            var thread = new Thread(() -> next.complete(take()), name);
            thread.setDaemon(true);
            thread.start();
        }
        return answer;
    }

    private Optional<T> take() {
        try {
            T figure = measure.get();
            lastGood = Optional.of(new Taken<>(figure, clock.instant()));
            latest = Optional.of(figure);
            faults.succeeded();
        } catch (RuntimeException e) {
            faults.failed(e);
        } finally {
            rest();
        }
        return latest;
    }

    private synchronized void rest() {
        measuring = false;
        staleAt = System.nanoTime() + fresh.toNanos();
    }
}
