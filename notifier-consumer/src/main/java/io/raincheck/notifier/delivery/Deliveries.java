package io.raincheck.notifier.delivery;

import io.raincheck.contracts.Json;
import io.raincheck.contracts.reminder.ReminderState;
import io.raincheck.platform.postgres.Sql;
import io.raincheck.reminders.ReminderId;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Loads and stores deliveries in batches. Call it within an indexed transaction. */
@Repository
public class Deliveries {
    /** All that {@link #read} needs: the history stays in the database. */
    static final String COLUMNS = "stage_id, openid, state, reason, changed_at, attempts, next_attempt_at, attempt_at,"
            + " doubt_since, channel, message_id, to_announce";

    // The subquery stays a look-up for each key, in the given order, where a join would be planned from statistics.
    private static final String FIND = """
            SELECT found.* FROM unnest(?::bigint[], ?::text[]) AS wanted (stage, id),
            LATERAL (SELECT %s FROM notifier.delivery WHERE stage_id = wanted.stage AND openid = wanted.id %s) found
            """;
    private static final String PEEK = FIND.formatted(COLUMNS, "LIMIT 1");
    private static final String LOCK = FIND.formatted(COLUMNS, "FOR UPDATE");

    // The rows exist and are locked. An upsert finds them by the key's index, with no plan to go wrong.
    // The history keeps the first attempt and the latest twenty or so.
    private static final String SAVE = """
            INSERT INTO notifier.delivery
            SELECT * FROM unnest(?::bigint[], ?::text[], ?::text[], ?::text[], ?::timestamptz[], ?::int[],
                ?::timestamptz[], ?::timestamptz[], ?::timestamptz[], ?::text[], ?::text[], ?::boolean[], ?::jsonb[])
            ON CONFLICT (stage_id, openid) DO UPDATE SET state = excluded.state, reason = excluded.reason,
                changed_at = excluded.changed_at, attempts = excluded.attempts,
                next_attempt_at = excluded.next_attempt_at, attempt_at = excluded.attempt_at,
                doubt_since = excluded.doubt_since, channel = excluded.channel, message_id = excluded.message_id,
                to_announce = excluded.to_announce,
                history = CASE WHEN jsonb_array_length(delivery.history) > 20 THEN delivery.history - 1
                               ELSE delivery.history END || excluded.history
            """;

    private final JdbcClient jdbc;

    Deliveries(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Locks those that exist, always in the same order, so that two batches cannot deadlock. */
    public Map<ReminderId, Delivery> lock(Collection<ReminderId> ids) {
        return find(LOCK, ids);
    }

    Map<ReminderId, Delivery> peek(Collection<ReminderId> ids) {
        return find(PEEK, ids);
    }

    public void save(Collection<Delivery> rows) {
        if (rows.isEmpty()) {
            return;
        }
        jdbc.sql(SAVE)
                .params(
                        Sql.column(rows, row -> row.id.stageId()),
                        Sql.column(rows, row -> row.id.openid()),
                        Sql.column(rows, row -> row.state),
                        Sql.column(rows, row -> row.reason),
                        Sql.column(rows, row -> row.changedAt),
                        Sql.column(rows, row -> row.attempts),
                        Sql.column(rows, row -> row.nextAttemptAt),
                        Sql.column(rows, row -> row.attemptAt),
                        Sql.column(rows, row -> row.doubtSince),
                        Sql.column(rows, row -> row.channel),
                        Sql.column(rows, row -> row.messageId),
                        Sql.column(rows, row -> row.toAnnounce),
                        Sql.column(
                                rows,
                                row -> row.newHistory.isEmpty()
                                        ? "[]"
                                        : Json.MAPPER.writeValueAsString(row.newHistory)))
                .update();
    }

    static Delivery read(ResultSet row) throws SQLException {
        var delivery = new Delivery(
                new ReminderId(row.getLong("stage_id"), row.getString("openid")), Sql.instant(row, "changed_at"));
        delivery.state = ReminderState.valueOf(row.getString("state"));
        delivery.reason = row.getString("reason");
        delivery.attempts = row.getInt("attempts");
        delivery.nextAttemptAt = Sql.instantOrNull(row, "next_attempt_at");
        delivery.attemptAt = Sql.instantOrNull(row, "attempt_at");
        delivery.doubtSince = Sql.instantOrNull(row, "doubt_since");
        delivery.channel = row.getString("channel");
        delivery.messageId = row.getString("message_id");
        delivery.toAnnounce = row.getBoolean("to_announce");
        return delivery;
    }

    private Map<ReminderId, Delivery> find(String sql, Collection<ReminderId> ids) {
        var found = new HashMap<ReminderId, Delivery>();
        List<ReminderId> sorted = ids.stream().distinct().sorted().toList();
        if (!sorted.isEmpty()) {
            jdbc.sql(sql)
                    .params(Sql.column(sorted, ReminderId::stageId), Sql.column(sorted, ReminderId::openid))
                    .query(row -> {
                        Delivery delivery = read(row);
                        found.put(delivery.id, delivery);
                    });
        }
        return found;
    }
}
