package io.raincheck.notifier.delivery;

import io.raincheck.contracts.Topics;
import io.raincheck.contracts.reminder.ReminderStatus;
import io.raincheck.platform.kafka.Publisher;
import io.raincheck.platform.postgres.IndexedTransactions;
import io.raincheck.reminders.Stage;
import io.raincheck.reminders.StageView;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Publishes status events from the stored deliveries, so a crash after sending loses none. */
@Component
class DeliveryAnnouncer {
    private static final int BATCH = 5_000;
    private static final String TAKE = """
            UPDATE notifier.delivery SET to_announce = false
            WHERE ctid = ANY (ARRAY(SELECT ctid FROM notifier.delivery WHERE to_announce
                                    ORDER BY changed_at LIMIT ? FOR UPDATE SKIP LOCKED))
            RETURNING %s
            """.formatted(Deliveries.COLUMNS);

    private final StageView stages;
    private final JdbcClient jdbc;
    private final IndexedTransactions transactions;
    private final Publisher publisher;
    private final Topics topics;

    DeliveryAnnouncer(
            StageView stages, JdbcClient jdbc, IndexedTransactions transactions, Publisher publisher, Topics topics) {
        this.stages = stages;
        this.jdbc = jdbc;
        this.transactions = transactions;
        this.publisher = publisher;
        this.topics = topics;
    }

    /** Returns true if more may wait. The marks are cleared only if the broker acknowledges. */
    boolean announce() {
        return transactions.run(() -> {
            List<Delivery> settled = jdbc.sql(TAKE)
                    .param(BATCH)
                    .query((row, n) -> Deliveries.read(row))
                    .list();
            Map<Long, Stage> byId = stages.find(
                    settled.stream().map(delivery -> delivery.id.stageId()).toList());
            publisher.publish(
                    topics.reminderStatus(),
                    settled.stream()
                            .map(delivery -> status(delivery, Objects.requireNonNull(byId.get(delivery.id.stageId()))))
                            .toList());
            return settled.size() == BATCH;
        });
    }

    private static ReminderStatus status(Delivery delivery, Stage stage) {
        return new ReminderStatus(
                delivery.id.toString(),
                stage.saleId(),
                delivery.id.openid(),
                stage.number(),
                delivery.state,
                delivery.reason,
                delivery.changedAt,
                delivery.state.wasSent() ? stage.number() : null);
    }
}
