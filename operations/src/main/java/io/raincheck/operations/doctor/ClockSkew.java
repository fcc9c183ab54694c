package io.raincheck.operations.doctor;

import io.raincheck.platform.check.Check.Finding;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/** Holds a server's clock against this machine's. The time that the question takes is never counted as skew. */
public final class ClockSkew {
    private static final Duration TOLERATED = Duration.ofSeconds(1);

    private ClockSkew() {}

    public static Optional<Finding> of(String server, Clock clock, Supplier<Instant> serverTime) {
        Instant asked = clock.instant();
        Instant theirs = serverTime.get();
        Duration ahead = Duration.between(clock.instant(), theirs);
        Duration behind = Duration.between(theirs, asked);
        Duration skew = ahead.isNegative() ? behind : ahead;
        if (skew.compareTo(TOLERATED) <= 0) {
            return Optional.empty();
        }
        return Optional.of(new Finding(
                String.format(
                        Locale.ROOT,
                        "The clock of %s is %.1f s %s this machine's",
                        server,
                        skew.toMillis() / 1000.0,
                        ahead.isNegative() ? "behind" : "ahead of"),
                "Run NTP on both. Rounds close by Kafka's clock, and reminders go by PostgreSQL's"));
    }
}
