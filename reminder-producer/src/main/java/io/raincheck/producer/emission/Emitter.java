package io.raincheck.producer.emission;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.raincheck.contracts.Topics;
import io.raincheck.contracts.reminder.ReminderDue;
import io.raincheck.platform.kafka.Publisher;
import io.raincheck.platform.postgres.DatabaseClock;
import io.raincheck.platform.postgres.IndexedTransactions;
import io.raincheck.producer.sale.Sales;
import io.raincheck.reminders.ReminderId;
import io.raincheck.reminders.ReminderSettings;
import io.raincheck.reminders.Stage;
import io.raincheck.reminders.StageView;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Publishes due reminders, a batch to a transaction. The transaction commits only after the broker has acknowledged,
 * so a crash repeats a batch and never loses one.
 */
@Component
class Emitter {
    private static final int BATCH = 10_000;
    private static final String TAKE_LATECOMERS = """
            DELETE FROM reminder.latecomer
            WHERE id = ANY (ARRAY(SELECT id FROM reminder.latecomer ORDER BY id LIMIT ? FOR UPDATE SKIP LOCKED))
            RETURNING stage_id, openid
            """;

    private final Passes passes;
    private final StageView stages;
    private final Sales sales;
    private final JdbcClient jdbc;
    private final IndexedTransactions transactions;
    private final Publisher publisher;
    private final Topics topics;
    private final ReminderSettings settings;
    private final DatabaseClock clock;
    private final Counter emitted;

    Emitter(
            Passes passes,
            StageView stages,
            Sales sales,
            JdbcClient jdbc,
            IndexedTransactions transactions,
            Publisher publisher,
            Topics topics,
            ReminderSettings settings,
            DatabaseClock clock,
            MeterRegistry meters) {
        this.passes = passes;
        this.stages = stages;
        this.sales = sales;
        this.jdbc = jdbc;
        this.transactions = transactions;
        this.publisher = publisher;
        this.topics = topics;
        this.settings = settings;
        this.clock = clock;
        this.emitted = meters.counter("raincheck.reminders.emitted");
    }

    /** Takes one step of one stage. Returns false if none has anything to do. */
    boolean emitDue() {
        return transactions.run(() -> {
            Instant now = clock.now();
            var claimed = passes.claim(now);
            claimed.ifPresent(pass -> passes.save(step(pass, stages.get(pass.stageId()), now)));
            return claimed.isPresent();
        });
    }

    /** Emits for those who subscribed when the last stage was already due. Returns true if more may wait. */
    boolean emitLatecomers() {
        return transactions.run(() -> {
            List<ReminderId> late = jdbc.sql(TAKE_LATECOMERS)
                    .param(BATCH)
                    .query((row, n) -> new ReminderId(row.getLong(1), row.getString(2)))
                    .list();
            var byId = stages.find(late.stream().map(ReminderId::stageId).toList());
            publish(late.stream()
                    .map(id -> due(Objects.requireNonNull(byId.get(id.stageId())), id.openid()))
                    .toList());
            return late.size() == BATCH;
        });
    }

    private Pass step(Pass pass, Stage stage, Instant now) {
        if (Stage.SALE_MOVED.equals(stage.withdrawn())) {
            return pass.retired();
        }
        if (pass.cursor() == null) {
            // Waits for those who are subscribing just now. A step of its own, so that no later subscriber waits on
            // Kafka.
            sales.lock(stage.saleId());
            return pass.begun(now);
        }
        String bound = pass.bound(stage, now);
        List<Passes.Subscriber> batch = passes.walk(stage, pass, bound, BATCH);
        List<ReminderDue> due = batch.stream()
                .filter(Passes.Subscriber::toEmit)
                .map(subscriber -> due(stage, subscriber.openid()))
                .toList();
        publish(due);
        return batch.size() == BATCH
                ? pass.advanced(batch.get(BATCH - 1).openid(), due.size(), now)
                : pass.advanced(bound, due.size(), now).ended(stage, settings, now);
    }

    private void publish(List<ReminderDue> due) {
        publisher.publish(topics.reminderDue(), due);
        emitted.increment(due.size());
    }

    private static ReminderDue due(Stage stage, String openid) {
        String id = new ReminderId(stage.id(), openid).toString();
        return new ReminderDue(id, stage.saleId(), openid, stage.number(), stage.dueAt(), stage.expiresAt());
    }
}
