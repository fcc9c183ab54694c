package io.raincheck.ledger.payout;

import io.raincheck.platform.dispatch.HttpReply;
import io.raincheck.platform.dispatch.Pacer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Slows or pauses the calls when the replies say that the wallet, and not one payout, is in trouble. A wallet may fail
 * for one prize alone, so probes take the prizes in turn, and a prize that keeps failing lets the others go first.
 */
final class Breaker {
    static final int FAILURES_TO_PAUSE = 10;
    static final Duration PROBE_INTERVAL = Duration.ofSeconds(1);
    static final Duration PRIZE_REST = Duration.ofSeconds(5);

    private static final Logger log = LoggerFactory.getLogger(Breaker.class);
    private static final int TOO_MANY_REQUESTS = 429;
    /** A payout that has failed more often may be the cause itself, and must not keep the others waiting. */
    private static final int TELLING_ATTEMPTS = 4;

    private final Pacer pacer;
    private final Clock clock;
    private final Map<String, Integer> failuresByPrize = new HashMap<>();
    private final Map<String, Instant> restingUntil = new HashMap<>();
    private final Set<String> probed = new HashSet<>();
    private Instant nextTurn = Instant.MIN;
    private int failures;

    Breaker(Pacer pacer, Clock clock) {
        this.pacer = pacer;
        this.clock = clock;
    }

    /** Picks the next calls with {@code claim}, which is given the prizes to skip. */
    List<Payout> choose(Function<Set<String>, List<Payout>> claim) {
        Instant now = clock.instant();
        if (pacer.pauseReason().isEmpty()) {
            restingUntil.values().removeIf(until -> !until.isAfter(now));
            return claim.apply(restingUntil.keySet());
        }
        List<Payout> probe = claim.apply(probed);
        if (probe.isEmpty() && !probed.isEmpty()) {
            // Finding no other prize took a walk through all that is due, which is too dear for every probe.
            nextTurn = now.plus(PRIZE_REST);
            probed.clear();
            probe = claim.apply(probed);
        }
        if (!now.isBefore(nextTurn)) {
            probe.forEach(payout -> probed.add(payout.prize()));
        }
        return probe;
    }

    void observe(Attempt attempt) {
        boolean paused = pacer.pauseReason().isPresent();
        String prize = attempt.payout().prize();
        if (attempt.verdict() != null) {
            failures = 0;
            failuresByPrize.remove(prize);
            restingUntil.remove(prize);
            if (paused) {
                log.info("The wallet answers again; payouts resume");
                probed.clear();
                pacer.resume();
            }
        } else if (attempt.status() == TOO_MANY_REQUESTS) {
            pacer.slowDown();
        } else if (tellsOfTheWallet(attempt)) {
            boolean keepsFailing = failuresByPrize.merge(prize, 1, Integer::sum) > FAILURES_TO_PAUSE;
            if (keepsFailing && !(attempt.reply() instanceof HttpReply.NotSent)) {
                restingUntil.put(prize, clock.instant().plus(PRIZE_REST));
            } else if (++failures >= FAILURES_TO_PAUSE && !paused) {
                String reason = Reasons.of(attempt.reply());
                log.warn("Payouts are paused until the wallet answers again: {}", reason);
                pacer.pause(reason, PROBE_INTERVAL);
            }
        }
    }

    private static boolean tellsOfTheWallet(Attempt attempt) {
        return attempt.reply() instanceof HttpReply.NotSent || attempt.payout().attempts() <= TELLING_ATTEMPTS;
    }
}
