package io.raincheck.producer.sale;

import io.raincheck.platform.message.ReminderSettings;
import io.raincheck.platform.message.Stage;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds every sale's audience against the day's quota and the rate. */
public final class Outlook {
    /** Something that will keep reminders from being sent: {@code needed} of them, where there is room for fewer. */
    public record Warning(
            String code,
            String message,
            @Nullable Integer stage,
            @Nullable Long needed,
            @Nullable Long room) {}

    private final ReminderSettings settings;
    private final Instant now;
    private final Map<LocalDate, Long> callsByDay = new HashMap<>();
    private final Map<String, List<Schedules.Load>> toComeBySale = new HashMap<>();

    Outlook(List<Schedules.Load> loads, ReminderSettings settings, Instant now) {
        this.settings = settings;
        this.now = now;
        for (var load : loads) {
            callsByDay.merge(ReminderSettings.quotaDay(load.stage().dueAt()), load.subscribers(), Long::sum);
            if (!load.stage().isOver(now)) {
                toComeBySale
                        .computeIfAbsent(load.stage().saleId(), id -> new ArrayList<>())
                        .add(load);
            }
        }
    }

    List<Warning> warnings(Sale sale) {
        var warnings = new ArrayList<Warning>();
        if (!sale.cancelled() && !now.isBefore(sale.definition().startsAt())) {
            warnings.add(new Warning("STARTED", "The sale has started: no more reminders are sent", null, null, null));
        }
        for (var load : toComeBySale.getOrDefault(sale.id(), List.of())) {
            checkQuota(load.stage(), warnings);
            checkRate(load, warnings);
        }
        return warnings;
    }

    private void checkQuota(Stage stage, List<Warning> warnings) {
        LocalDate day = ReminderSettings.quotaDay(stage.dueAt());
        long calls = callsByDay.getOrDefault(day, 0L);
        Long quota = settings.dailyQuota();
        if (quota != null && calls > quota) {
            String message = "Stage " + stage.number() + " is due on " + day + ", when all sales together need " + calls
                    + " calls and the quota is " + quota;
            warnings.add(new Warning("OVER_QUOTA", message, stage.number(), calls, quota));
        }
    }

    private void checkRate(Schedules.Load load, List<Warning> warnings) {
        Stage stage = load.stage();
        Duration left = Duration.between(stage.isDue(now) ? now : stage.dueAt(), stage.expiresAt());
        long needed = load.subscribers() - load.answered();
        if (settings.timeToSend(needed).compareTo(left) > 0) {
            long room = left.multipliedBy(settings.rate()).toSeconds();
            String message = "Stage " + stage.number() + " has " + needed + " reminders to send, and time for " + room
                    + " at " + settings.rate() + " a second";
            warnings.add(new Warning("TOO_SLOW", message, stage.number(), needed, room));
        }
    }
}
