package io.raincheck.notifier.staff;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.raincheck.notifier.delivery.DeliveryQueue;
import io.raincheck.notifier.dispatch.ReminderPauses;
import io.raincheck.notifier.dispatch.Usage;
import io.raincheck.platform.Role;
import io.raincheck.platform.chore.Chore;
import io.raincheck.platform.dispatch.Pause;
import io.raincheck.platform.postgres.DatabaseClock;
import io.raincheck.platform.postgres.IndexedTransactions;
import io.raincheck.reminders.ReminderSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Shows the channel in metrics and health. Notifiers take the readings, so a scrape never waits for the database. */
@Configuration(proxyBeanMethods = false)
class ChannelWatch {
    private final AtomicLong waiting = new AtomicLong();
    private final AtomicLong oldestSeconds = new AtomicLong();
    private final AtomicLong callsToday = new AtomicLong();
    private volatile Map<String, Pause> inForce = Map.of();

    ChannelWatch(MeterRegistry meters, ReminderSettings settings) {
        gauge(meters, "waiting", "Reminders that are queued and have no final state", waiting::get);
        gauge(meters, "oldest.waiting.seconds", "How long the oldest of them has been queued", oldestSeconds::get);
        gauge(meters, "calls.today", "Calls to the channel since midnight in China", callsToday::get);
        gauge(meters, "daily.quota", "0 if none is set", () -> Objects.requireNonNullElse(settings.dailyQuota(), 0L));
        gauge(meters, "paused", "1 while the channel is paused", this::channelPaused);
        gauge(meters, "paused.sales", "Sales whose message is refused", () -> inForce.size() - channelPaused());
    }

    /** A pause is no reason to restart a process, so it has a status of its own that leaves the whole one up. */
    @Bean
    HealthIndicator remindersHealthIndicator() {
        return () -> inForce.values().stream()
                .findFirst()
                .map(pause -> Health.status("PAUSED").withDetail("reason", pause.reason()))
                .orElseGet(Health::up)
                .build();
    }

    @Bean
    Chore watchPauses(ReminderPauses pauses) {
        return Chore.every(Duration.ofSeconds(1), Role.NOTIFIER_CONSUMER, "watch-pauses", () -> {
            inForce = pauses.inForce();
        });
    }

    @Bean
    Chore measureBacklog(DeliveryQueue queue, Usage usage, IndexedTransactions transactions, DatabaseClock clock) {
        return Chore.every(Duration.ofSeconds(10), Role.NOTIFIER_CONSUMER, "measure-reminders", () -> {
            DeliveryQueue.Size size = transactions.run(queue::size);
            Instant now = clock.now();
            waiting.set(size.waiting());
            oldestSeconds.set(Duration.between(Objects.requireNonNullElse(size.oldest(), now), now)
                    .toSeconds());
            callsToday.set(usage.callsOn(now));
        });
    }

    private int channelPaused() {
        return inForce.containsKey(Pause.CHANNEL) ? 1 : 0;
    }

    private static void gauge(MeterRegistry meters, String name, String description, Supplier<Number> value) {
        Gauge.builder("raincheck.reminders." + name, value)
                .description(description)
                .register(meters);
    }
}
