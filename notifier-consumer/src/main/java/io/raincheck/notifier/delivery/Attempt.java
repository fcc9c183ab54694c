package io.raincheck.notifier.delivery;

import io.raincheck.notifier.channel.Outcome;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One line of a reminder's history, for staff. The fields are those of {@link Outcome}. */
public record Attempt(
        int attempt,
        Instant at,
        String outcome,
        @Nullable Integer code,
        @Nullable String requestId,
        @Nullable String detail) {
    static Attempt of(int number, Instant at, Outcome outcome) {
        return new Attempt(number, at, outcome.reason(), outcome.code(), outcome.requestId(), outcome.detail());
    }
}
