package io.raincheck.ledger.stats;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How the Streams application runs.
 *
 * @param threads in each process
 * @param standbys how many other processes keep a copy of each journal, ready to take over
 * @param transactionTimeout how long a frozen or dead process can hold up the readers of what it wrote
 */
@ConfigurationProperties("raincheck.stats")
record StatsSettings(
        @DefaultValue("1") int threads,
        @DefaultValue("1") int standbys,
        @DefaultValue("8s") Duration transactionTimeout) {}
