package io.raincheck.platform.dispatch;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Gathers permits to call, from this process's pacer and from the rate that all processes share. */
final class Permits {
    static final int MAX_AT_ONCE = 500;
    private static final Duration LONGEST_WAIT = Duration.ofMillis(40);

    private final Pacer pacer;
    private final @Nullable SharedRate totalRate;
    private final int worthATransaction;
    private boolean totalRateRanShort;

    Permits(Pacer pacer, CallLimits limits) {
        this.pacer = pacer;
        this.totalRate = limits.totalRate();
        this.worthATransaction = Math.max(1, Math.max(limits.inFlight() / 8, limits.claimAhead() / 3));
    }

    /** Waits a little for enough permits to be worth the transaction that claims their calls. May return none. */
    int take(int wanted) throws InterruptedException {
        long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
        int permits = pacer.take(wanted);
        while ((permits < Math.min(wanted, worthATransaction) || totalRateRanShort)
                && System.nanoTime() - deadline < 0) {
            pacer.giveBack(permits);
            TimeUnit.MILLISECONDS.sleep(2);
            permits = pacer.take(wanted);
        }
        int granted = 0;
        try {
            granted = totalRate == null || permits == 0 ? permits : totalRate.take(permits);
        } finally {
            pacer.giveBack(permits - granted);
        }
        totalRateRanShort = granted < permits;
        return granted;
    }

    void giveBack(int unused) {
        pacer.giveBack(unused);
        if (totalRate != null && unused > 0) {
            totalRate.giveBack(unused);
        }
    }
}
