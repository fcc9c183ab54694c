package io.raincheck.platform.kafka;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where Kafka is.
 *
 * @param properties given to every client, for SASL and TLS above all
 */
@ConfigurationProperties("raincheck.kafka")
public record KafkaSettings(
        @Nullable String bootstrap, @DefaultValue Map<String, String> properties) {}
