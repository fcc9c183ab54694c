package io.raincheck.notifier;

import io.raincheck.platform.postgres.Schema;
import io.raincheck.reminders.ReminderRulesConfiguration;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Delivers each due reminder once and publishes what became of it. */
@Configuration(proxyBeanMethods = false)
@ComponentScan
@Import(ReminderRulesConfiguration.class)
@ConfigurationPropertiesScan
public class NotifierConfiguration {
    @Bean
    Schema notifierSchema() {
        return new Schema("notifier");
    }
}
