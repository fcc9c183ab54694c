package io.raincheck.ledger.payout;

import io.raincheck.contracts.payout.PayoutState;
import io.raincheck.platform.dispatch.Backoff;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * How one call to a payout channel ended.
 *
 * @param reason one line for an operator, unless the payout is paid or pending
 * @param delay the least time to wait before the next call
 */
record PayoutOutcome(Kind kind, @Nullable String reason, Duration delay) {
    private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(1));
    private static final Duration LONGEST_DELAY = Duration.ofDays(1);

    enum Kind {
        PAID,
        PENDING,
        REJECTED,
        THROTTLED,
        /** No connection was made, so the fault cannot lie in this payout. */
        UNREACHABLE,
        /** Any other failure. Money may have moved. */
        FAILED
    }

    /** The state that the channel gave the payout, if it gave one. */
    Optional<PayoutState> verdict() {
        return switch (kind) {
            case PAID -> Optional.of(PayoutState.PAID);
            case PENDING -> Optional.of(PayoutState.PENDING);
            case REJECTED -> Optional.of(PayoutState.REJECTED);
            case THROTTLED, UNREACHABLE, FAILED -> Optional.empty();
        };
    }

    /** When to call again after so many attempts, or null if no call is to follow. */
    @Nullable
    Instant nextCallAt(int attempts, Instant now, RandomGenerator random) {
        Duration asked = Collections.min(List.of(delay, LONGEST_DELAY));
        return kind == Kind.PAID || kind == Kind.REJECTED
                ? null
                : now.plus(Collections.max(List.of(asked, BACKOFF.after(attempts, random))));
    }
}
