package io.raincheck.producer.emission;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.raincheck.platform.Role;
import io.raincheck.platform.chore.Chore;
import io.raincheck.platform.postgres.DatabaseClock;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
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

    @Bean
    Chore measureEmission(Passes passes, DatabaseClock clock, MeterRegistry meters) {
        var seconds = new AtomicReference<>(0.0);
        Gauge.builder("raincheck.reminders.oldest.unemitted", seconds::get)
                .baseUnit("seconds")
                .description("How long the oldest due reminder has waited for a producer")
                .register(meters);
        return Chore.every(
                Duration.ofSeconds(5),
                Role.REMINDER_PRODUCER,
                "measure-emission",
                () -> seconds.set(passes.oldestUnemittedSeconds(clock.now())));
    }
}
