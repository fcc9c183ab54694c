package io.raincheck.notifier.dispatch;

import io.raincheck.platform.dispatch.Pauses;
import io.raincheck.platform.postgres.DatabaseClock;
import java.time.Duration;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** A scope is a sale's id. */
@Component
public final class ReminderPauses extends Pauses {
    ReminderPauses(JdbcClient jdbc, DatabaseClock clock) {
        super("reminders", Duration.ofSeconds(8), jdbc, clock);
    }
}
