package io.raincheck.producer.subscription;

import io.raincheck.platform.postgres.DatabaseClock;
import io.raincheck.platform.postgres.IndexedTransactions;
import io.raincheck.platform.postgres.Sql;
import io.raincheck.platform.web.ApiException;
import io.raincheck.producer.sale.Schedules;
import io.raincheck.producer.sale.Wave;
import io.raincheck.reminders.ReminderId;
import io.raincheck.reminders.Stage;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Reads subscriptions, each with where its reminders stand. */
@Service
class Subscriptions {
    private record Row(String saleId, String openid, Instant subscribedAt) {
        static Row read(ResultSet row, int number) throws SQLException {
            return new Row(row.getString("sale_id"), row.getString("openid"), Sql.instant(row, "subscribed_at"));
        }
    }

    // One look-up for each sale spares every import a second index.
    private static final String OF_USER = """
            SELECT found.* FROM reminder.sale,
            LATERAL (SELECT * FROM reminder.subscription WHERE sale_id = sale.id AND openid = ? LIMIT 1) found
            WHERE sale.id > ? ORDER BY sale.id LIMIT ?
            """;

    private final Schedules schedules;
    private final Outcomes outcomes;
    private final JdbcClient jdbc;
    private final IndexedTransactions transactions;
    private final DatabaseClock clock;

    Subscriptions(
            Schedules schedules,
            Outcomes outcomes,
            JdbcClient jdbc,
            IndexedTransactions transactions,
            DatabaseClock clock) {
        this.schedules = schedules;
        this.outcomes = outcomes;
        this.jdbc = jdbc;
        this.transactions = transactions;
        this.clock = clock;
    }

    Subscription get(String saleId, String openid) {
        return transactions.run(() -> {
            List<Wave> waves = schedules.current(saleId);
            Row row = find(saleId, openid).orElseThrow(() -> ApiException.notFound("SUBSCRIPTION_NOT_FOUND", openid));
            return describe(List.of(row), sale -> waves).get(0);
        });
    }

    List<Subscription> ofSale(String saleId, String afterOpenid, int limit) {
        return transactions.run(() -> {
            List<Wave> waves = schedules.current(saleId);
            List<Row> rows = jdbc.sql(
                            "SELECT * FROM reminder.subscription WHERE sale_id = ? AND openid > ? ORDER BY openid LIMIT ?")
                    .params(saleId, afterOpenid, limit)
                    .query(Row::read)
                    .list();
            return describe(rows, sale -> waves);
        });
    }

    List<Subscription> ofUser(String openid, String afterSaleId, int limit) {
        var waves = new HashMap<String, List<Wave>>();
        return transactions.run(() -> describe(
                jdbc.sql(OF_USER)
                        .params(openid, afterSaleId, limit)
                        .query(Row::read)
                        .list(),
                sale -> waves.computeIfAbsent(sale, schedules::current)));
    }

    /** When each of these reminders' users last subscribed, if they are subscribed. */
    Map<ReminderId, Instant> subscribedAt(List<ReminderId> ids) {
        var found = new HashMap<ReminderId, Instant>();
        jdbc.sql("""
                        SELECT wanted.*, found.* FROM unnest(?::bigint[], ?::text[]) AS wanted (stage_id, openid),
                        LATERAL (SELECT subscribed_at FROM reminder.subscription
                                 WHERE sale_id = (SELECT sale_id FROM reminder.stage WHERE id = wanted.stage_id)
                                   AND openid = wanted.openid LIMIT 1) found
                        """)
                .params(Sql.column(ids, ReminderId::stageId), Sql.column(ids, ReminderId::openid))
                .query(row -> {
                    found.put(
                            new ReminderId(row.getLong("stage_id"), row.getString("openid")),
                            Sql.instant(row, "subscribed_at"));
                });
        return found;
    }

    private Optional<Row> find(String saleId, String openid) {
        return jdbc.sql("SELECT * FROM reminder.subscription WHERE sale_id = ? AND openid = ?")
                .params(saleId, openid)
                .query(Row::read)
                .optional();
    }

    private List<Subscription> describe(List<Row> rows, Function<String, List<Wave>> waves) {
        Instant now = clock.now();
        var answers = outcomes.find(rows.stream()
                .flatMap(row -> waves.apply(row.saleId()).stream()
                        .map(wave -> new ReminderId(wave.stage().id(), row.openid())))
                .toList());
        return rows.stream()
                .map(row -> Subscription.of(
                        row.saleId(),
                        row.openid(),
                        row.subscribedAt(),
                        waves.apply(row.saleId()).stream()
                                .map(wave -> reminder(wave, row, answers, now))
                                .toList()))
                .toList();
    }

    private static Subscription.Reminder reminder(
            Wave wave, Row row, Map<ReminderId, Outcomes.Outcome> answers, Instant now) {
        Stage stage = wave.stage();
        Outcomes.Outcome answer = answers.get(new ReminderId(stage.id(), row.openid()));
        if (answer != null) {
            return new Subscription.Reminder(
                    stage.number(), stage.dueAt(), answer.state(), answer.reason(), answer.occurredAt());
        }
        Wave.Standing standing = wave.unanswered(stage.isFor(row.subscribedAt()), wave.hasQueued(row.openid()), now);
        return new Subscription.Reminder(stage.number(), stage.dueAt(), standing.state(), standing.reason(), null);
    }
}
