package io.raincheck.notifier.delivery;

import static io.raincheck.platform.Role.NOTIFIER_CONSUMER;

import io.raincheck.platform.chore.Chore;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class DeliveryConfiguration {
    @Bean
    Chore announceDeliveries(DeliveryAnnouncer announcer) {
        return new Chore(NOTIFIER_CONSUMER, "announce-deliveries", Duration.ofMillis(200), announcer::announce);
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
