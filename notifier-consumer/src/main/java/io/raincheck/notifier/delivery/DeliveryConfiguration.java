package io.raincheck.notifier.delivery;

import static io.raincheck.platform.Role.NOTIFIER_CONSUMER;

import io.raincheck.contracts.Topics;
import io.raincheck.platform.chore.Chore;
import io.raincheck.platform.outbox.Outbox;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class DeliveryConfiguration {
    @Bean
    Chore announceDeliveries(Outbox outbox, Topics topics, StatusEvents events) {
        return outbox.chore(NOTIFIER_CONSUMER, "announce-deliveries", topics.reminderStatus(), events::take);
    }

    @Bean
    Chore matchReports(Reports reports) {
        return new Chore(NOTIFIER_CONSUMER, "match-reports", Duration.ofMillis(500), reports::match);
    }

    @Bean
    Chore purgeDeliveries(Purge purge) {
        return new Chore(NOTIFIER_CONSUMER, "purge-deliveries", Duration.ofMinutes(10), purge::purge);
    }
}
