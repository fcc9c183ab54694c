package io.raincheck.redpacket.settlement;

import io.raincheck.platform.Role;
import io.raincheck.platform.chore.Chore;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class SettlementChores {
    @Bean
    Chore settlementChore(Settler settler) {
        return Chore.every(Duration.ofMillis(250), Role.REDPACKET_SERVICE, "settlement", settler::settleDue);
    }
}
