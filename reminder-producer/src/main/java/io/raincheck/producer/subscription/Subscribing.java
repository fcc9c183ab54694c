package io.raincheck.producer.subscription;

import io.raincheck.platform.postgres.DatabaseClock;
import io.raincheck.platform.postgres.IndexedTransactions;
import io.raincheck.platform.postgres.Sql;
import io.raincheck.producer.sale.Sales;
import io.raincheck.producer.sale.Schedules;
import io.raincheck.producer.sale.Wave;
import io.raincheck.reminders.Stage;
import java.time.Instant;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Adds and removes subscribers. */
@Service
public class Subscribing {
    private static final String INSERT = """
            INSERT INTO reminder.subscription SELECT ?, unnest(?::text[]), ?
            ON CONFLICT DO NOTHING RETURNING openid
            """;

    private final Sales sales;
    private final Schedules schedules;
    private final JdbcClient jdbc;
    private final IndexedTransactions transactions;
    private final DatabaseClock clock;

    Subscribing(
            Sales sales, Schedules schedules, JdbcClient jdbc, IndexedTransactions transactions, DatabaseClock clock) {
        this.sales = sales;
        this.schedules = schedules;
        this.jdbc = jdbc;
        this.transactions = transactions;
        this.clock = clock;
    }

    /** Returns how many of the openids were not subscribed before. */
    public int add(String saleId, List<String> openids) {
        String[] sorted = openids.stream().sorted().toArray(String[]::new);
        return transactions.run(() -> {
            // The time is read under the lock that a stage waits for before it starts. So whoever subscribes before a
            // stage is due is there when its pass begins, and whoever is not in time for the pass knows it.
            sales.lockShared(saleId);
            sales.requireNotCancelled(saleId);
            Instant now = clock.now();
            List<String> added = jdbc.sql(INSERT)
                    .params(saleId, sorted, Sql.time(now))
                    .query((row, n) -> row.getString(1))
                    .list();
            if (!added.isEmpty()) {
                schedules.current(saleId).stream()
                        .map(Wave::stage)
                        .filter(stage -> stage.isDue(now) && stage.isFor(now))
                        .forEach(stage -> remindAtOnce(stage, added.toArray(String[]::new)));
                sales.countSubscribers(saleId, added.size());
            }
            return added.size();
        });
    }

    /** What is already queued stops too: the notifier looks for the subscription before each attempt. */
    void remove(String saleId, String openid) {
        transactions.run(() -> {
            int removed = jdbc.sql("DELETE FROM reminder.subscription WHERE sale_id = ? AND openid = ?")
                    .params(saleId, openid)
                    .update();
            if (removed == 0) {
                // A repeat is fine; a sale that does not exist is not.
                schedules.current(saleId);
            } else {
                sales.countSubscribers(saleId, -removed);
            }
            return removed;
        });
    }

    private void remindAtOnce(Stage stage, String[] openids) {
        // A reminder that was cancelled by unsubscribing was never sent, and is wanted again.
        jdbc.sql("DELETE FROM reminder.outcome WHERE stage_id = ? AND openid = ANY (?) AND state = 'CANCELLED'")
                .params(stage.id(), openids)
                .update();
        jdbc.sql("INSERT INTO reminder.latecomer (stage_id, openid) SELECT ?, unnest(?::text[])")
                .params(stage.id(), openids)
                .update();
    }
}
