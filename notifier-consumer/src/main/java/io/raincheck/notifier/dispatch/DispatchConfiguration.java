package io.raincheck.notifier.dispatch;

import static io.raincheck.platform.Role.NOTIFIER_CONSUMER;

import io.raincheck.platform.chore.Chore;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class DispatchConfiguration {
    @Bean
    Chore sendReminders(Dispatcher dispatcher) {
        return new Chore(NOTIFIER_CONSUMER, "send-reminders", Duration.ofMillis(100), dispatcher::dispatch);
    }

    @Bean
    Chore recordAttempts(Recorder recorder) {
        return Chore.every(Duration.ofMillis(50), NOTIFIER_CONSUMER, "record-attempts", recorder::record);
    }
}
