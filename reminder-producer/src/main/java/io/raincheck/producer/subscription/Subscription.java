package io.raincheck.producer.subscription;

import io.raincheck.contracts.reminder.ReminderState;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One user's reminders for one sale, under its current schedule.
 *
 * @param status the highest stage sent, or 0
 */
record Subscription(String saleId, String openid, Instant subscribedAt, int status, List<Reminder> reminders) {
    record Reminder(
            int stage,
            Instant dueAt,
            ReminderState state,
            @Nullable String reason,
            @Nullable Instant occurredAt) {}

    static Subscription of(String saleId, String openid, Instant subscribedAt, List<Reminder> reminders) {
        int status = reminders.stream()
                .filter(reminder -> reminder.state().wasSent())
                .mapToInt(Reminder::stage)
                .max()
                .orElse(0);
        return new Subscription(saleId, openid, subscribedAt, status, reminders);
    }
}
