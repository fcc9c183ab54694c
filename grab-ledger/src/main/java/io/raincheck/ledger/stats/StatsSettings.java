package io.raincheck.ledger.stats;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How the Streams application runs.
 *
 * @param threads in each process
 * @param transactionTimeout how long a frozen or dead process can hold up the readers of what it wrote
 */
@ConfigurationProperties("raincheck.stats")
record StatsSettings(
        @DefaultValue("1") int threads, @DefaultValue("8s") Duration transactionTimeout) {}
