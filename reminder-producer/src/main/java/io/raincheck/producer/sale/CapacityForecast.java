package io.raincheck.producer.sale;

import io.raincheck.platform.text.Phrase;
import io.raincheck.reminders.ReminderSettings;
import io.raincheck.reminders.Stage;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds every sale's audience against the day's quota, the rate and the producers' progress. */
public final class CapacityForecast {
    /** Something that will keep reminders from being sent: {@code needed} of them, where there is room for fewer. */
    public record Warning(
            String code,
            Phrase message,
            @Nullable Integer stage,
            @Nullable Long needed,
            @Nullable Long room) {
        Warning(Phrase message, @Nullable Integer stage, @Nullable Long needed, @Nullable Long room) {
            this(message.code(), message, stage, needed, room);
        }
    }

    private static final Duration PRODUCER_PATIENCE = Duration.ofSeconds(30);

    private final ReminderSettings settings;
    private final Instant now;
    private final Map<LocalDate, Long> callsByDay = new HashMap<>();
    private final Map<String, List<Schedules.Load>> toComeBySale = new HashMap<>();
    private final List<Schedules.Load> toCome = new ArrayList<>();

    /**
     * @param loads the earliest due first
     * @param spentToday calls that none of the loads accounts for
     */
    CapacityForecast(List<Schedules.Load> loads, long spentToday, ReminderSettings settings, Instant now) {
        this.settings = settings;
        this.now = now;
        callsByDay.put(ReminderSettings.quotaDay(now), spentToday);
        for (var load : loads) {
            callsByDay.merge(ReminderSettings.quotaDay(load.stage().dueAt()), load.subscribers(), Long::sum);
            if (!load.stage().isOver(now)) {
                toCome.add(load);
                toComeBySale
                        .computeIfAbsent(load.stage().saleId(), id -> new ArrayList<>())
                        .add(load);
            }
        }
    }

    List<Warning> warnings(Sale sale) {
        var warnings = new ArrayList<Warning>();
        if (!sale.cancelled() && !now.isBefore(sale.definition().startsAt())) {
            warnings.add(new Warning(Phrase.of("STARTED"), null, null, null));
        }
        for (var load : toComeBySale.getOrDefault(sale.id(), List.of())) {
            checkQuota(load.stage(), warnings);
            checkRate(load, warnings);
            checkProducer(load, warnings);
        }
        return warnings;
    }

    private static void checkProducer(Schedules.Load load, List<Warning> warnings) {
        if (load.unanswered() > 0 && load.unattended().compareTo(PRODUCER_PATIENCE) > 0) {
            int stage = load.stage().number();
            warnings.add(new Warning(Phrase.of("NO_PRODUCER", stage), stage, null, null));
        }
    }

    private void checkQuota(Stage stage, List<Warning> warnings) {
        LocalDate day = ReminderSettings.quotaDay(stage.dueAt());
        long calls = callsByDay.getOrDefault(day, 0L);
        Long quota = settings.dailyQuota();
        if (quota != null && calls > quota) {
            var message = Phrase.of("OVER_QUOTA", stage.number(), day, calls, quota);
            warnings.add(new Warning(message, stage.number(), calls, quota));
        }
    }

    private void checkRate(Schedules.Load load, List<Warning> warnings) {
        Stage stage = load.stage();
        Duration taken = takenByOthers(stage);
        Duration left = Duration.between(opening(stage), stage.expiresAt()).minus(taken);
        long needed = load.unanswered();
        if (settings.timeToSend(needed).compareTo(left) > 0) {
            long room = left.multipliedBy(settings.rate()).toSeconds();
            var message = Phrase.of("TOO_SLOW", stage.number(), needed, room, settings.rate());
            warnings.add(new Warning(message, stage.number(), needed, room));
        }
    }

    /** How much of a stage's time goes to stages that expire no later, which the notifier serves first. */
    private Duration takenByOthers(Stage stage) {
        Duration taken = Duration.ZERO;
        Instant busyUntil = now;
        for (var load : toCome) {
            Stage other = load.stage();
            if (other.id() != stage.id() && !other.expiresAt().isAfter(stage.expiresAt())) {
                Instant begins = later(busyUntil, other.dueAt());
                Instant done = begins.plus(settings.timeToSend(load.unanswered()));
                busyUntil = later(begins, done.isBefore(other.expiresAt()) ? done : other.expiresAt());
                Instant from = later(begins, opening(stage));
                taken = taken.plus(Duration.between(from, later(from, busyUntil)));
            }
        }
        return taken;
    }

    private Instant opening(Stage stage) {
        return later(now, stage.dueAt());
    }

    private static Instant later(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }
}
