package io.raincheck.ledger.stats;

import io.raincheck.platform.attention.AttentionItem;
import io.raincheck.platform.attention.AttentionSource;
import io.raincheck.platform.check.Check;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Notices that Streams keeps failing. The process's own health says so, and PostgreSQL passes it on to {@code doctor}
 * and to attention, which may run elsewhere.
 */
@Component("statisticsHealthIndicator")
final class StatsHealth implements HealthIndicator, Check {
    private static final int FAILURES_IN_A_ROW = 3;
    /** A record that Streams cannot handle lets it run for a moment each time. */
    private static final Duration RECOVERED_AFTER = Duration.ofSeconds(10);

    private static final String REPORTED =
            "SELECT failure FROM ledger.stats_layout WHERE failing_at > now() - interval '15 seconds'";
    private static final int MAX_REASON_LENGTH = 500;

    private final JdbcClient jdbc;
    private final Clock clock;
    private int failures;
    private String reason = "";
    private Instant lastStopped;

    StatsHealth(JdbcClient jdbc, Clock clock) {
        this.jdbc = jdbc;
        this.clock = clock;
        this.lastStopped = clock.instant();
    }

    synchronized void failed(Throwable fault) {
        String cause = NestedExceptionUtils.getMostSpecificCause(fault).toString();
        reason = cause.substring(0, Math.min(cause.length(), MAX_REASON_LENGTH));
        failures++;
        lastStopped = clock.instant();
    }

    /** Call it every second or so. */
    void observe(boolean running) {
        synchronized (this) {
            if (!running) {
                lastStopped = clock.instant();
            } else if (clock.instant().isAfter(lastStopped.plus(RECOVERED_AFTER))) {
                failures = 0;
            }
        }
        failure()
                .ifPresent(why -> jdbc.sql("UPDATE ledger.stats_layout SET failing_at = now(), failure = ?")
                        .param(why)
                        .update());
    }

    private synchronized Optional<String> failure() {
        return failures >= FAILURES_IN_A_ROW ? Optional.of(reason) : Optional.empty();
    }

    private Stream<String> reported() {
        return jdbc.sql(REPORTED).query((row, n) -> row.getString(1)).list().stream();
    }

    @Override
    public Health health() {
        return (failure().isPresent() ? Health.down() : Health.up()).build();
    }

    @Override
    public String subject() {
        return "Statistics";
    }

    @Override
    public List<Check.Finding> run() {
        // The doctor also examines a database that no process of this version has migrated.
        boolean migrated = jdbc.sql("SELECT to_regclass('ledger.stats_layout') IS NOT NULL")
                .query(Boolean.class)
                .single();
        return (migrated ? reported() : Stream.<String>empty())
                .map(why -> new Check.Finding(
                        "Kafka Streams keeps restarting (" + why + ")",
                        "Read the log of grab-ledger. If its internal topics were altered, restart it with another"
                                + " RAINCHECK_STATS_TASKS, which carries the counts over to new topics"))
                .toList();
    }

    @Component
    record Attention(StatsHealth health) implements AttentionSource {
        @Override
        public String subject() {
            return "subject.statistics";
        }

        @Override
        public List<AttentionItem> items() {
            return health.reported()
                    .map(why -> AttentionItem.error("STATS_FAILING").withNote(why))
                    .toList();
        }
    }
}
