package io.raincheck.redpacket.round;

import io.raincheck.contracts.Topics;
import io.raincheck.platform.Role;
import io.raincheck.platform.chore.Chore;
import io.raincheck.platform.outbox.Outbox;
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
    Chore roundEventsChore(Outbox outbox, Topics topics, RoundHistory history) {
        return outbox.chore(Role.REDPACKET_SERVICE, "round-events", topics.rounds(), history::takeUnpublished);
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
