package io.raincheck.redpacket.round;

import io.raincheck.platform.Role;
import io.raincheck.platform.chore.Chore;
import java.time.Clock;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class RoundChores {
    private static final Duration REST = Duration.ofMillis(200);
    private static final Duration REPEATED_FOR = Duration.ofHours(1);

    @Bean
    Chore roundClockChore(RoundControl control) {
        return Chore.every(REST, Role.REDPACKET_SERVICE, "round-clock", control::followClock);
    }

    @Bean
    Chore roundEventsChore(RoundHistory history) {
        return new Chore(Role.REDPACKET_SERVICE, "round-events", REST, history::publish);
    }

    @Bean
    Chore roundRepeatsChore(RoundHistory history, Clock clock) {
        return Chore.every(
                Duration.ofMinutes(1),
                Role.REDPACKET_SERVICE,
                "round-repeats",
                () -> history.repeatSince(clock.instant().minus(REPEATED_FOR)));
    }
}
