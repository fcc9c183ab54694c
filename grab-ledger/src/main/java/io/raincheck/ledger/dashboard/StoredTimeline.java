package io.raincheck.ledger.dashboard;

import io.raincheck.contracts.round.TimelinePoint;
import io.raincheck.platform.postgres.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Each round's totals by the second. */
@Component
public final class StoredTimeline {
    private static final String POINTS = """
            WITH points AS (
                SELECT round_id, to_timestamp(second) AS time,
                       max(requests) AS requests, max(won) AS won, max(cash_won) AS cash_won
                FROM unnest(:roundIds, :seconds, :requests, :won, :cashWon)
                     AS p (round_id, second, requests, won, cash_won)
                GROUP BY round_id, second
                ORDER BY round_id, second)
            """;

    // A second's totals only grow, so the larger value is the newer one.
    private static final String ADVANCE = POINTS + """
            INSERT INTO ledger.timeline AS old SELECT * FROM points
            ON CONFLICT (round_id, time) DO UPDATE
            SET requests = excluded.requests, won = excluded.won, cash_won = excluded.cash_won
            WHERE (excluded.requests, excluded.won) > (old.requests, old.won)
            """;

    private static final String COUNT_NEWER = POINTS + """
            SELECT count(*) FROM points p LEFT JOIN ledger.timeline old USING (round_id, time)
            WHERE old.time IS NULL OR (p.requests, p.won) > (old.requests, old.won)
            """;

    private static final String ROWS = """
            WITH sums AS (
                SELECT (extract(epoch FROM time)::bigint - :from) / :step AS n,
                       sum(requests) AS requests, sum(won) AS won, sum(cash_won) AS cash_won
                FROM ledger.timeline
                WHERE round_id = :roundId AND time >= to_timestamp(:from) AND time < to_timestamp(:to)
                GROUP BY 1)
            SELECT :from + n * :step,
                   least(greatest(requests, 0), :largest), least(greatest(won, 0), :largest),
                   least(greatest(cash_won, 0), :largest)
            FROM generate_series(0, (:to - :from + :step - 1) / :step - 1) AS n LEFT JOIN sums USING (n)
            ORDER BY n
            """;

    private final JdbcClient jdbc;

    /** The totals of one step, which starts at {@code time}. */
    record Row(Instant time, long requests, long won, long cashWon) {}

    StoredTimeline(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Call it in a transaction, so that readers never see the round without a timeline. */
    public void replace(String roundId, List<TimelinePoint> points) {
        jdbc.sql("DELETE FROM ledger.timeline WHERE round_id = ?")
                .param(roundId)
                .update();
        advance(points);
    }

    int advance(List<TimelinePoint> points) {
        return bind(ADVANCE, points).update();
    }

    long countNewer(List<TimelinePoint> points) {
        return bind(COUNT_NEWER, points).query(Long.class).single();
    }

    /** One row for each step that starts before {@code to}. All three are in seconds. */
    List<Row> rows(String roundId, long from, long to, long step) {
        return jdbc.sql(ROWS)
                .param("roundId", roundId)
                .param("from", from)
                .param("to", to)
                .param("step", step)
                // Forged records can add up to anything.
                .param("largest", Long.MAX_VALUE)
                .query((row, n) ->
                        new Row(Instant.ofEpochSecond(row.getLong(1)), row.getLong(2), row.getLong(3), row.getLong(4)))
                .list();
    }

    Optional<Instant> lastSecond(String roundId, Instant before) {
        return jdbc.sql("SELECT time FROM ledger.timeline WHERE round_id = ? AND time < ? ORDER BY time DESC LIMIT 1")
                .params(roundId, Sql.time(before))
                .query((row, n) -> Sql.instant(row, "time"))
                .optional();
    }

    private JdbcClient.StatementSpec bind(String sql, List<TimelinePoint> points) {
        return jdbc.sql(sql)
                .param("roundIds", points.stream().map(TimelinePoint::roundId).toArray(String[]::new))
                .param("seconds", column(points, point -> point.time().getEpochSecond()))
                .param("requests", column(points, TimelinePoint::requests))
                .param("won", column(points, TimelinePoint::won))
                .param("cashWon", column(points, TimelinePoint::cashWon));
    }

    private static long[] column(List<TimelinePoint> points, ToLongFunction<TimelinePoint> value) {
        return points.stream().mapToLong(value).toArray();
    }
}
