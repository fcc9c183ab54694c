package io.raincheck.redpacket.grab;

import io.raincheck.platform.Role;
import io.raincheck.platform.chore.Chore;
import io.raincheck.redpacket.blocklist.BlocklistFilter;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class GrabChores {
    @Bean
    Chore waitingRequestsChore(GrabHandler handler) {
        return new Chore(Role.REDPACKET_SERVICE, "waiting-requests", Duration.ofMillis(50), handler::handleWaiting);
    }

    @Bean
    Chore soldOutChore(SoldOutRounds soldOut) {
        return Chore.every(Duration.ofMillis(20), Role.REDPACKET_SERVICE, "sold-out-rounds", soldOut::learn);
    }

    @Bean
    Chore blocklistChore(BlocklistFilter filter) {
        return Chore.every(Duration.ofMillis(250), Role.REDPACKET_SERVICE, "blocklist", filter::refresh);
    }
}
