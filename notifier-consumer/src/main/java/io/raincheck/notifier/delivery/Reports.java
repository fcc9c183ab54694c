package io.raincheck.notifier.delivery;

import io.raincheck.platform.postgres.DatabaseClock;
import io.raincheck.platform.postgres.IndexedTransactions;
import io.raincheck.platform.postgres.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Keeps each delivery report until its message's id is known, or until it is plainly about someone else's message. */
@Component
public class Reports {
    private static final int BATCH = 2_000;
    private static final Duration PATIENCE = Duration.ofMinutes(10);
    private static final String TAKE = """
            DELETE FROM notifier.report
            WHERE id = ANY (ARRAY(SELECT id FROM notifier.report WHERE match_at <= ?
                                  ORDER BY match_at LIMIT ? FOR UPDATE SKIP LOCKED))
            RETURNING *
            """;
    private static final String MATCH = """
            SELECT found.* FROM unnest(?::text[]) AS wanted (id),
            LATERAL (SELECT %s FROM notifier.delivery WHERE message_id = wanted.id FOR UPDATE SKIP LOCKED) found
            """.formatted(Deliveries.COLUMNS);
    // The wait doubles with each miss.
    private static final String KEEP = """
            INSERT INTO notifier.report (message_id, openid, failure, received_at, match_at)
            SELECT *, :now::timestamptz + (:now::timestamptz - received_at)
            FROM unnest(:ids::text[], :openids::text[], :failures::text[], :times::timestamptz[])
                AS kept (message_id, openid, failure, received_at)
            """;

    private record Report(
            String messageId, String openid, @Nullable String failure, Instant receivedAt) {}

    private final Deliveries deliveries;
    private final JdbcClient jdbc;
    private final IndexedTransactions transactions;
    private final DatabaseClock clock;

    Reports(Deliveries deliveries, JdbcClient jdbc, IndexedTransactions transactions, DatabaseClock clock) {
        this.deliveries = deliveries;
        this.jdbc = jdbc;
        this.transactions = transactions;
        this.clock = clock;
    }

    /** Stores a report. Its {@code failure} is the reason, or null if the message was delivered. */
    public void receive(String messageId, String openid, @Nullable String failure) {
        Instant now = clock.now();
        keep(List.of(new Report(messageId, openid, failure, now)), now);
    }

    /** Returns true if more may wait. */
    boolean match() {
        return transactions.run(() -> {
            Instant now = clock.now();
            List<Report> reports = jdbc.sql(TAKE)
                    .params(Sql.time(now), BATCH)
                    .query((row, n) -> new Report(
                            row.getString("message_id"),
                            row.getString("openid"),
                            row.getString("failure"),
                            Sql.instant(row, "received_at")))
                    .list();
            if (!reports.isEmpty()) {
                apply(reports, now);
            }
            return reports.size() == BATCH;
        });
    }

    private void apply(List<Report> reports, Instant now) {
        Map<List<String>, Delivery> sent = new HashMap<>();
        jdbc.sql(MATCH).param(Sql.column(reports, Report::messageId)).query(row -> {
            sent.put(List.of(row.getString("message_id"), row.getString("openid")), Deliveries.read(row));
        });
        var changed = new ArrayList<Delivery>();
        var unmatched = new ArrayList<Report>();
        for (Report report : reports) {
            Delivery delivery = sent.get(List.of(report.messageId(), report.openid()));
            if (delivery != null && delivery.reported(report.failure(), now)) {
                changed.add(delivery);
            } else if (delivery == null && now.isBefore(report.receivedAt().plus(PATIENCE))) {
                unmatched.add(report);
            }
        }
        deliveries.save(changed.stream().distinct().toList());
        keep(unmatched, now);
    }

    private void keep(List<Report> reports, Instant now) {
        jdbc.sql(KEEP)
                .param("now", Sql.time(now))
                .param("ids", Sql.column(reports, Report::messageId))
                .param("openids", Sql.column(reports, Report::openid))
                .param("failures", Sql.column(reports, Report::failure))
                .param("times", Sql.column(reports, Report::receivedAt))
                .update();
    }
}
