package io.raincheck.ledger.payout;

import io.raincheck.platform.dispatch.HttpReply;
import io.raincheck.platform.dispatch.Pacer;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Slows or pauses the calls when the replies say that the wallet, and not one payout, is in trouble. */
final class Breaker {
    static final int FAILURES_TO_PAUSE = 10;
    static final Duration PROBE_INTERVAL = Duration.ofSeconds(1);

    private static final Logger log = LoggerFactory.getLogger(Breaker.class);
    private static final int TOO_MANY_REQUESTS = 429;
    /** A payout that has failed more often may be the cause itself, and must not keep the others waiting. */
    private static final int TELLING_ATTEMPTS = 4;

    private final Pacer pacer;
    private int failures;

    Breaker(Pacer pacer) {
        this.pacer = pacer;
    }

    void observe(Attempt attempt) {
        boolean paused = pacer.pauseReason().isPresent();
        if (attempt.verdict() != null) {
            failures = 0;
            if (paused) {
                log.info("The wallet answers again; payouts resume");
                pacer.resume();
            }
        } else if (attempt.status() == TOO_MANY_REQUESTS) {
            pacer.slowDown();
        } else if (tellsOfTheWallet(attempt) && ++failures >= FAILURES_TO_PAUSE && !paused) {
            String reason = Reasons.of(attempt.reply());
            log.warn("Payouts are paused until the wallet answers again: {}", reason);
            pacer.pause(reason, PROBE_INTERVAL);
        }
    }

    private static boolean tellsOfTheWallet(Attempt attempt) {
        return attempt.reply() instanceof HttpReply.NotSent || attempt.payout().attempts() <= TELLING_ATTEMPTS;
    }
}
