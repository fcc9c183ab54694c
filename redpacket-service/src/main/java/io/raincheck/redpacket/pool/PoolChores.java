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
        return Chore.every(Duration.ofMillis(200), Role.REDPACKET_SERVICE, "pool-keeper", keeper::tend);
    }
}
