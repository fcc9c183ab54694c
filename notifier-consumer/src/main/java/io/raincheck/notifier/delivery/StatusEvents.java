package io.raincheck.notifier.delivery;

import io.raincheck.contracts.reminder.ReminderStatus;
import io.raincheck.reminders.Stage;
import io.raincheck.reminders.StageView;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The outbox of {@code reminder.status}: the deliveries that are marked to be announced. */
@Component
record StatusEvents(StageView stages, JdbcClient jdbc) {
    private static final String TAKE = """
            UPDATE notifier.delivery SET to_announce = false
            WHERE ctid = ANY (ARRAY(SELECT ctid FROM notifier.delivery WHERE to_announce
                                    ORDER BY changed_at LIMIT ? FOR UPDATE SKIP LOCKED))
            RETURNING %s
            """.formatted(Deliveries.COLUMNS);

    List<ReminderStatus> take(int limit) {
        List<Delivery> settled = jdbc.sql(TAKE)
                .param(limit)
                .query((row, n) -> Deliveries.read(row))
                .list();
        Map<Long, Stage> byId = stages.find(
                settled.stream().map(delivery -> delivery.id.stageId()).toList());
        return settled.stream()
                .map(delivery -> status(delivery, Objects.requireNonNull(byId.get(delivery.id.stageId()))))
                .toList();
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
