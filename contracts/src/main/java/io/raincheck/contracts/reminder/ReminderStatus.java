package io.raincheck.contracts.reminder;

import static io.raincheck.contracts.InvalidValueException.required;

import io.raincheck.contracts.Ids;
import io.raincheck.contracts.InvalidValueException;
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
    private static final int MAX_REASON_LENGTH = 1024;
    private static final Instant LATEST = Instant.parse("9999-12-31T00:00:00Z");

    public ReminderStatus {
        Ids.text("reminderId", reminderId);
        Ids.name("saleId", saleId);
        Ids.name("openid", openid);
        required("state", state);
        if (reason != null && !reason.isEmpty()) {
            Ids.text("reason", reason, MAX_REASON_LENGTH);
        }
        if (required("occurredAt", occurredAt).isBefore(Instant.EPOCH) || occurredAt.isAfter(LATEST)) {
            throw new InvalidValueException("occurredAt", "must be in the years 1970 to 9999");
        }
    }
}
