package io.raincheck.notifier.dispatch;

import io.raincheck.reminders.ReminderId;
import io.raincheck.reminders.Stage;
import java.time.Instant;

/**
 * An attempt whose in-flight mark is committed.
 *
 * @param startBy the {@link System#nanoTime} after which the call must not start
 */
record Call(ReminderId id, Stage stage, int attempt, Instant markedAt, long startBy) {}
