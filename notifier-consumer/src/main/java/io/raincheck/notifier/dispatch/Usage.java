package io.raincheck.notifier.dispatch;

import io.raincheck.notifier.channel.Outcome;
import io.raincheck.reminders.ReminderSettings;
import java.time.Instant;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Counts the day's calls, for staff. Other programs on the account spend the quota too, so it decides nothing. */
@Repository
public class Usage {
    private final UUID notifier = UUID.randomUUID();
    private final JdbcClient jdbc;

    Usage(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public long callsOn(Instant day) {
        return jdbc.sql("SELECT coalesce(sum(calls), 0) FROM notifier.usage WHERE day = ?")
                .param(ReminderSettings.quotaDay(day))
                .query(Long.class)
                .single();
    }

    /** True if the channel took the call up, or may have. */
    static boolean spends(Outcome outcome) {
        return switch (outcome.kind()) {
            case ACCEPTED, DUPLICATE, IN_DOUBT, REFUSED -> true;
            case RETRY, THROTTLED, UNEXPLAINED, CONTENT_FAULT, CHANNEL_FAULT -> false;
        };
    }

    void add(long calls, Instant now) {
        jdbc.sql("""
                        INSERT INTO notifier.usage VALUES (?, ?, ?)
                        ON CONFLICT (day, notifier) DO UPDATE SET calls = usage.calls + excluded.calls
                        """).params(ReminderSettings.quotaDay(now), notifier, calls).update();
    }
}
