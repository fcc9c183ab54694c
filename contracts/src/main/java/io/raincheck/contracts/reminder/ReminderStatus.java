package io.raincheck.contracts.reminder;

import static io.raincheck.contracts.InvalidValueException.required;

import io.raincheck.contracts.Ids;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What became of a reminder.
 *
 * @param status present when it was sent: the stage that the subscription has reached by it
 */
public record ReminderStatus(
        String reminderId,
        String saleId,
        String openid,
        int stage,
        ReminderState state,
        @Nullable String reason,
        Instant occurredAt,
        @Nullable Integer status) {
    public ReminderStatus {
        Ids.text("reminderId", reminderId);
        Ids.name("saleId", saleId);
        Ids.name("openid", openid);
        required("state", state);
        required("occurredAt", occurredAt);
    }
}
