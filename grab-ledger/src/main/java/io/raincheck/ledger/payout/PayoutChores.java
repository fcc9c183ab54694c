package io.raincheck.ledger.payout;

import static io.raincheck.platform.Role.GRAB_LEDGER;

import io.raincheck.platform.chore.Chore;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class PayoutChores {
    @Bean
    Chore payoutSweep(Sweep sweep) {
        return new Chore(GRAB_LEDGER, "payout-sweep", Duration.ofMillis(250), sweep::pass);
    }

    @Bean
    Chore payoutCalls(PayoutWorker worker) {
        return Chore.every(Duration.ofMillis(15), GRAB_LEDGER, "payout-calls", worker::pay);
    }

    @Bean
    Chore payoutEvents(Announcer announcer) {
        return new Chore(GRAB_LEDGER, "payout-events", Duration.ofMillis(250), announcer::pass);
    }

    @Bean
    Chore walletReport(PayoutWorker worker) {
        return Chore.every(Duration.ofSeconds(1), GRAB_LEDGER, "wallet-report", worker::report);
    }

    @Bean
    Chore payoutMetrics(PayoutWorker worker) {
        return Chore.every(Duration.ofSeconds(5), GRAB_LEDGER, "payout-metrics", worker::measure);
    }
}
