package io.raincheck.redpacket.pool;

import io.raincheck.platform.Role;
import io.raincheck.platform.chore.Chore;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class PoolChores {
    @Bean
    Chore poolChore(PoolKeeper keeper) {
        return Chore.every(Duration.ofMillis(50), Role.REDPACKET_SERVICE, "pool-keeper", keeper::tendAll);
    }

    @Bean
    Chore roomChore(Room room) {
        return Chore.every(Duration.ofMillis(250), Role.REDPACKET_SERVICE, "redis-room", room::keep);
    }
}
