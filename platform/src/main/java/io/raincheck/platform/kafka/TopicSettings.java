package io.raincheck.platform.kafka;

import io.raincheck.contracts.Topics;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How topics are named and made.
 *
 * @param prefix of topics, consumer groups and Redis keys
 * @param replication -1 for the broker's default
 * @param create false to only check that they exist
 */
@ConfigurationProperties("raincheck.topics")
public record TopicSettings(
        @DefaultValue(Topics.DEFAULT_PREFIX) String prefix,
        @DefaultValue("4") int partitions,
        @DefaultValue("-1") short replication,
        @DefaultValue("true") boolean create) {}
