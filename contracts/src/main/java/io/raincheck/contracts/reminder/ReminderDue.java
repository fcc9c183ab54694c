package io.raincheck.contracts.reminder;

import static io.raincheck.contracts.InvalidValueException.required;

import io.raincheck.contracts.Ids;
import java.time.Instant;

/** A reminder is to be sent, between {@code dueAt} and {@code expiresAt}. Stages count from 1. */
public record ReminderDue(
        String reminderId, String saleId, String openid, int stage, Instant dueAt, Instant expiresAt) {
    public ReminderDue {
        Ids.text("reminderId", reminderId);
        Ids.name("saleId", saleId);
        Ids.name("openid", openid);
        required("dueAt", dueAt);
        required("expiresAt", expiresAt);
    }
}
