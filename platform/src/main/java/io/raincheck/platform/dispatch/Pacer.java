package io.raincheck.platform.dispatch;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Says how many calls to one outside service this process may start: within an in-flight limit and a rate, and, while
 * the service is down, only a probe now and then. Take permits before claiming work, so that claimed work never queues.
 */
public final class Pacer {
    private static final double BURST_SECONDS = 0.1;
    private static final double RECOVERY_SECONDS = 30;

    private final Clock clock;
    private final int maxInFlight;
    private final double maxPerSecond;

    private int inFlight;
    private double perSecond;
    private double tokens;
    private Instant refilledAt;
    private Instant slowedAt = Instant.MIN;
    private @Nullable String pauseReason;
    private Duration probeInterval = Duration.ZERO;
    private Instant nextProbe = Instant.MIN;
    private boolean probeTaken;

    public Pacer(Clock clock, int maxInFlight, double maxPerSecond) {
        if (maxInFlight < 1 || !(maxPerSecond > 0)) {
            throw new IllegalArgumentException("The in-flight limit and the rate must be above zero");
        }
        this.clock = clock;
        this.maxInFlight = maxInFlight;
        this.maxPerSecond = maxPerSecond;
        this.perSecond = maxPerSecond;
        this.tokens = burst();
        this.refilledAt = clock.instant();
    }

    /** Takes up to {@code wanted} permits. Each must be given back or finished. */
    public synchronized int take(int wanted) {
        Instant now = clock.instant();
        refill(now);
        int granted = (int) Math.min(Math.min(wanted, maxInFlight - inFlight), tokens);
        probeTaken = pauseReason != null && granted > 0 && !now.isBefore(nextProbe);
        if (probeTaken) {
            nextProbe = now.plus(probeInterval);
            granted = 1;
        } else if (pauseReason != null) {
            granted = 0;
        }
        inFlight += granted;
        tokens -= granted;
        return granted;
    }

    /** Returns permits of the last {@link #take} for which there was no work. */
    public synchronized void giveBack(int unused) {
        inFlight -= unused;
        tokens = Math.min(burst(), tokens + unused);
        if (unused > 0 && probeTaken) {
            nextProbe = Instant.MIN;
        }
    }

    /** A call has ended, however it went. */
    public synchronized void finished() {
        inFlight--;
    }

    /** The service said "too fast": halves the rate, at most once a second. It climbs back within half a minute. */
    public synchronized void slowDown() {
        Instant now = clock.instant();
        if (now.isAfter(slowedAt.plusSeconds(1))) {
            refill(now);
            slowedAt = now;
            perSecond = Math.max(Math.min(1, maxPerSecond), perSecond / 2);
            tokens = 0;
        }
    }

    /** Lets only one call through in each {@code probeInterval}, until {@link #resume}. */
    public synchronized void pause(String reason, Duration probeInterval) {
        this.pauseReason = reason;
        this.probeInterval = probeInterval;
        this.nextProbe = clock.instant().plus(probeInterval);
    }

    public synchronized void resume() {
        pauseReason = null;
    }

    public synchronized Optional<String> pauseReason() {
        return Optional.ofNullable(pauseReason);
    }

    public synchronized int inFlight() {
        return inFlight;
    }

    private void refill(Instant now) {
        Duration passed = Duration.between(refilledAt, now);
        double seconds = Math.max(0, (double) passed.toSeconds() + passed.toNanosPart() / 1e9);
        refilledAt = now;
        perSecond = Math.min(maxPerSecond, perSecond + maxPerSecond * seconds / RECOVERY_SECONDS);
        tokens = Math.min(burst(), tokens + perSecond * seconds);
    }

    private double burst() {
        return 1 + perSecond * BURST_SECONDS;
    }
}
