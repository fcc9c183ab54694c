package io.raincheck.producer.progress;

import io.raincheck.contracts.reminder.ReminderState;
import io.raincheck.platform.postgres.DatabaseClock;
import io.raincheck.platform.postgres.Sql;
import io.raincheck.producer.sale.Schedules;
import io.raincheck.producer.sale.Wave;
import io.raincheck.producer.sale.Wave.Standing;
import io.raincheck.reminders.ReminderSettings;
import io.raincheck.reminders.Stage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Counts a sale's reminders by stage, state and reason. */
@Service
class SaleProgress {
    // A full join keeps the outcomes of those who have since unsubscribed. It is also never planned as a nested loop.
    private static final String COUNT = """
            SELECT state, reason, subscribed_at < :joinBy AS in_time, openid <= :queuedThrough AS queued, count(*)
            FROM (SELECT openid, subscribed_at FROM reminder.subscription WHERE sale_id = :saleId) subscribed
            FULL JOIN (SELECT openid, state, reason FROM reminder.outcome WHERE stage_id = :stageId) answered
                USING (openid)
            GROUP BY 1, 2, 3, 4
            """;

    private final Schedules schedules;
    private final JdbcClient jdbc;
    private final ReminderSettings settings;
    private final DatabaseClock clock;

    SaleProgress(Schedules schedules, JdbcClient jdbc, ReminderSettings settings, DatabaseClock clock) {
        this.schedules = schedules;
        this.jdbc = jdbc;
        this.settings = settings;
        this.clock = clock;
    }

    List<StageProgress> of(String saleId) {
        Instant now = clock.now();
        return schedules.current(saleId).stream()
                .map(wave -> summarise(wave.stage(), count(wave, now), now))
                .toList();
    }

    private Map<Standing, Long> count(Wave wave, Instant now) {
        var counts = new HashMap<Standing, Long>();
        jdbc.sql(COUNT)
                .param("joinBy", Sql.time(wave.stage().joinBy()))
                .param("queuedThrough", wave.queuedThrough())
                .param("saleId", wave.stage().saleId())
                .param("stageId", wave.stage().id())
                .query(row -> {
                    String state = row.getString("state");
                    Standing standing = state == null
                            ? wave.unanswered(row.getBoolean("in_time"), row.getBoolean("queued"), now)
                            : new Standing(ReminderState.valueOf(state), row.getString("reason"));
                    counts.merge(standing, row.getLong("count"), Long::sum);
                });
        return counts;
    }

    private StageProgress summarise(Stage stage, Map<Standing, Long> counts, Instant now) {
        var states = new EnumMap<ReminderState, Long>(ReminderState.class);
        var reasons = new ArrayList<StageProgress.ReasonCount>();
        counts.forEach((standing, count) -> {
            states.merge(standing.state(), count, Long::sum);
            if (standing.reason() != null) {
                reasons.add(new StageProgress.ReasonCount(standing.state(), standing.reason(), count));
            }
        });
        reasons.sort(Comparator.comparingLong(StageProgress.ReasonCount::count).reversed());
        long waiting = states.getOrDefault(ReminderState.SCHEDULED, 0L) + states.getOrDefault(ReminderState.QUEUED, 0L);
        Instant finish = waiting == 0 || stage.isOver(now)
                ? null
                : (stage.isDue(now) ? now : stage.dueAt()).plus(settings.timeToSend(waiting));
        return new StageProgress(stage.number(), stage.dueAt(), stage.expiresAt(), states, reasons, finish);
    }
}
