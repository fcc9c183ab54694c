package io.raincheck.producer;

import io.raincheck.platform.postgres.Schema;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;

/** Sales and subscriptions. Emits due reminders and advances each subscription's status. */
@Configuration(proxyBeanMethods = false)
@ComponentScan
public class ReminderProducerConfiguration {
    @Bean
    Schema reminderSchema() {
        return new Schema("reminder");
    }
}
