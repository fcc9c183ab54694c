package io.raincheck.ledger;

import io.raincheck.platform.postgres.Schema;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;

/** The books kept on wins: statistics, payouts and their audit. */
@Configuration(proxyBeanMethods = false)
@ComponentScan
@ConfigurationPropertiesScan
public class LedgerConfiguration {
    @Bean
    static Schema ledgerSchema() {
        return new Schema("ledger");
    }
}
