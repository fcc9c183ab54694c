package io.raincheck.producer;

import io.raincheck.platform.postgres.Schema;
import io.raincheck.reminders.ReminderRulesConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Sales and subscriptions. Emits due reminders and advances each subscription's status. */
@Configuration(proxyBeanMethods = false)
@ComponentScan
@Import(ReminderRulesConfiguration.class)
public class ReminderProducerConfiguration {
    @Bean
    Schema reminderSchema() {
        return new Schema("reminder");
    }
}
