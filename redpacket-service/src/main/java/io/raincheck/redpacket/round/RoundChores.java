package io.raincheck.redpacket.round;

import io.raincheck.platform.Role;
import io.raincheck.platform.chore.Chore;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class RoundChores {
    private static final Duration REST = Duration.ofMillis(200);

    @Bean
    Chore roundClockChore(RoundControl control) {
        return Chore.every(REST, Role.REDPACKET_SERVICE, "round-clock", control::followClock);
    }

    @Bean
    Chore roundEventsChore(RoundHistory history) {
        return new Chore(Role.REDPACKET_SERVICE, "round-events", REST, history::publish);
    }
}
