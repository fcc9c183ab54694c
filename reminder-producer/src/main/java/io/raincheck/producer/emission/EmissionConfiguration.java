package io.raincheck.producer.emission;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.raincheck.platform.Role;
import io.raincheck.platform.chore.Chore;
import io.raincheck.platform.metrics.CachedReading;
import io.raincheck.platform.postgres.DatabaseClock;
import java.time.Clock;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class EmissionConfiguration {
    private static final Duration POLL = Duration.ofMillis(100);

    @Bean
    Chore emitReminders(Emitter emitter) {
        return new Chore(Role.REMINDER_PRODUCER, "emit-reminders", POLL, () -> {
            boolean moreLatecomers = emitter.emitLatecomers();
            return emitter.emitDue() || moreLatecomers;
        });
    }

    /** Every process reports it, since it matters most when no producer runs. */
    @Bean
    Gauge oldestUnemitted(Passes passes, DatabaseClock database, Clock clock, MeterRegistry meters) {
        var seconds = new CachedReading<>(
                "Measuring the emission",
                Duration.ofSeconds(5),
                clock,
                () -> passes.oldestUnemittedSeconds(database.now()));
        return Gauge.builder(
                        "raincheck.reminders.oldest.unemitted",
                        () -> seconds.recent().orElse(Double.NaN))
                .baseUnit("seconds")
                .description("How long the oldest due reminder has waited for a producer")
                .register(meters);
    }
}
