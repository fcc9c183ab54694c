package io.raincheck.notifier.channel;

import io.raincheck.reminders.Message;
import io.raincheck.reminders.SaleFacts;
import java.time.Instant;

/**
 * One message for one user.
 *
 * @param key the same on every attempt at one reminder
 * @param stage 0 for a test
 */
public record Parcel(
        String key, String reminderId, String openid, int stage, Instant expiresAt, SaleFacts sale, Message message) {}
