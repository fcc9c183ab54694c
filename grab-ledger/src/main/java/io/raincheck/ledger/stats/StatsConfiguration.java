package io.raincheck.ledger.stats;

import static org.apache.kafka.streams.StreamsConfig.consumerPrefix;
import static org.apache.kafka.streams.StreamsConfig.mainConsumerPrefix;
import static org.apache.kafka.streams.StreamsConfig.producerPrefix;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.raincheck.contracts.Topics;
import io.raincheck.ledger.ResultsScan;
import io.raincheck.platform.Role;
import io.raincheck.platform.Roles;
import io.raincheck.platform.chore.Chore;
import io.raincheck.platform.kafka.DeadLetters;
import io.raincheck.platform.kafka.KafkaClients;
import io.raincheck.platform.kafka.TopicSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.streams.StreamsConfig;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class StatsConfiguration {
    /** Spent on a stream thread, so well within a transaction's time. */
    private static final Duration LOOK_AT_TOPIC = Duration.ofSeconds(1);

    @Bean
    StatsStreams statsStreams(
            Topics topics,
            TopicSettings topicSettings,
            KafkaClients clients,
            StatsSettings settings,
            ResultsScan scan,
            Roles roles,
            MeterRegistry meters,
            @Value("${raincheck.state-dir:.raincheck/state}") String stateDir) {
        boolean counts = roles.runs(Role.GRAB_LEDGER);
        var streams = new StatsStreams(
                () -> StatsTopology.build(topics, resultsLog(scan)),
                config(clients.common(), topics, topicSettings, settings),
                counts ? StateDirectory.claim(Path.of(stateDir)) : null);
        if (counts) {
            Gauge.builder("raincheck.stats.running", () -> streams.isRunning() ? 1 : 0)
                    .description("1 while this process counts results; 0 while it starts, rebalances or has failed")
                    .register(meters);
        }
        return streams;
    }

    @Bean
    Chore statsKeeper(StatsStreams streams) {
        return Chore.every(Duration.ofSeconds(1), Role.GRAB_LEDGER, "stats-keeper", streams::keepRunning);
    }

    private static ResultsLog resultsLog(ResultsScan scan) {
        return (from, to) -> {
            try {
                return scan.read(from, to, LOOK_AT_TOPIC, record -> false);
            } catch (TimeoutException e) {
                return false;
            }
        };
    }

    private static Map<String, Object> config(
            Map<String, Object> config, Topics topics, TopicSettings topicSettings, StatsSettings settings) {
        config.put(StreamsConfig.APPLICATION_ID_CONFIG, StatsTopology.applicationId(topics));
        config.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        config.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, settings.threads());
        config.put(StreamsConfig.NUM_STANDBY_REPLICAS_CONFIG, settings.standbys());
        config.put(StreamsConfig.REPLICATION_FACTOR_CONFIG, (int) topicSettings.replication());
        config.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, 200);
        // No result waits for another by time, so a task never needs to wait for an empty partition.
        config.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, -1);
        config.put(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, JournalTuning.class);
        config.put(StreamsConfig.PROCESSING_EXCEPTION_HANDLER_CLASS_CONFIG, DeadLetterHandler.class);
        config.put(DeadLetterHandler.PREFIX, topics.prefix());
        config.put(consumerPrefix(ConsumerConfig.RECEIVE_BUFFER_CONFIG), -1);
        // In a backlog, the counting tasks get their turn only between two fetches of results.
        config.put(mainConsumerPrefix(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG), 256 * 1024);
        // The least that brokers allow by default: a dead process's tasks wait this long.
        config.putIfAbsent(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 6_000);
        config.putIfAbsent(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 500);
        config.put(producerPrefix(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG), (int)
                settings.transactionTimeout().toMillis());
        config.put(producerPrefix(ProducerConfig.MAX_REQUEST_SIZE_CONFIG), DeadLetters.MAX_BYTES);
        // A transaction's first batch is often sent back to wait, and brokers log each one behind it as an error.
        config.put(producerPrefix(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION), 1);
        config.put(producerPrefix(ProducerConfig.BATCH_SIZE_CONFIG), 128 * 1024);
        config.put(producerPrefix(ProducerConfig.COMPRESSION_TYPE_CONFIG), "lz4");
        return config;
    }
}
