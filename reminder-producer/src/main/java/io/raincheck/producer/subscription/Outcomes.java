package io.raincheck.producer.subscription;

import io.raincheck.contracts.reminder.ReminderState;
import io.raincheck.platform.postgres.Sql;
import io.raincheck.reminders.ReminderId;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** What notifiers have said of each reminder. */
@Repository
class Outcomes {
    /** A later state here knows more than an earlier one and replaces it, whichever event arrives first. */
    static final List<ReminderState> ORDER = List.of(
            ReminderState.CANCELLED,
            ReminderState.EXPIRED,
            ReminderState.FAILED,
            ReminderState.UNKNOWN,
            ReminderState.SENT,
            ReminderState.UNDELIVERED,
            ReminderState.DELIVERED);

    record Outcome(ReminderState state, @Nullable String reason, Instant occurredAt) {
        boolean replaces(@Nullable Outcome other) {
            return other == null || ORDER.indexOf(state) > ORDER.indexOf(other.state);
        }
    }

    // LIMIT keeps the subquery a look-up for each key, where a join would be planned from statistics.
    private static final String FIND = """
            SELECT found.* FROM unnest(?::bigint[], ?::text[]) AS wanted (stage_id, openid),
            LATERAL (SELECT * FROM reminder.outcome
                     WHERE stage_id = wanted.stage_id AND openid = wanted.openid LIMIT 1) found
            """;
    private static final String ADVANCE = """
            INSERT INTO reminder.outcome
            SELECT * FROM unnest(:stages::bigint[], :openids::text[], :states::text[], :reasons::text[],
                                 :times::timestamptz[])
            ON CONFLICT (stage_id, openid) DO UPDATE
            SET state = excluded.state, reason = excluded.reason, occurred_at = excluded.occurred_at
            WHERE array_position(:order::text[], excluded.state) > array_position(:order::text[], outcome.state)
            """;

    private final JdbcClient jdbc;

    Outcomes(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    Map<ReminderId, Outcome> find(Collection<ReminderId> ids) {
        var found = new HashMap<ReminderId, Outcome>();
        jdbc.sql(FIND)
                .params(Sql.column(ids, ReminderId::stageId), Sql.column(ids, ReminderId::openid))
                .query(row -> {
                    found.put(
                            new ReminderId(row.getLong("stage_id"), row.getString("openid")),
                            new Outcome(
                                    ReminderState.valueOf(row.getString("state")),
                                    row.getString("reason"),
                                    Sql.instant(row, "occurred_at")));
                });
        return found;
    }

    void advance(SortedMap<ReminderId, Outcome> outcomes) {
        jdbc.sql(ADVANCE)
                .param("stages", Sql.column(outcomes.keySet(), ReminderId::stageId))
                .param("openids", Sql.column(outcomes.keySet(), ReminderId::openid))
                .param("states", Sql.column(outcomes.values(), Outcome::state))
                .param("reasons", Sql.column(outcomes.values(), Outcome::reason))
                .param("times", Sql.column(outcomes.values(), Outcome::occurredAt))
                .param("order", Sql.column(ORDER, state -> state))
                .update();
    }
}
