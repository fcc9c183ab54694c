package io.raincheck.ledger.payout;

import io.raincheck.contracts.payout.PayoutState;
import io.raincheck.platform.dispatch.Backoff;
import io.raincheck.platform.dispatch.HttpReply;
import java.time.Duration;
import java.time.Instant;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A call to the wallet that has ended, and what its reply means. */
record Attempt(Payout payout, HttpReply reply) {
    private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(1));
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofDays(1);

    /** The reply's status, or 0 if none came. */
    int status() {
        return reply instanceof HttpReply.Answered answer ? answer.status() : 0;
    }

    /** What the wallet decided, or null if it did not say. */
    @Nullable
    PayoutState verdict() {
        return switch (status()) {
            case 200, 201, 204 -> PayoutState.PAID;
            case 202 -> PayoutState.PENDING;
            case 400, 410, 422 -> PayoutState.REJECTED;
            default -> null;
        };
    }

    PayoutState state() {
        PayoutState verdict = verdict();
        return verdict == null ? payout.state() : verdict;
    }

    @Nullable
    String reason() {
        return verdict() == PayoutState.PAID || verdict() == PayoutState.PENDING ? null : Reasons.of(reply);
    }

    /** When to call again, or null if no call is to follow. */
    @Nullable
    Instant dueAt(Instant now, RandomGenerator random) {
        if (state() == PayoutState.PAID || state() == PayoutState.REJECTED) {
            return null;
        }
        long waitMillis = BACKOFF.after(payout.attempts(), random).toMillis();
        if (reply instanceof HttpReply.Answered answer && answer.retryAfter() != null) {
            waitMillis = Math.max(waitMillis, Math.min(answer.retryAfter().toMillis(), LONGEST_RETRY_AFTER.toMillis()));
        }
        return now.plusMillis(waitMillis);
    }
}
