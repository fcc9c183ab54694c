package io.raincheck.ledger;

import io.raincheck.contracts.Topics;
import io.raincheck.platform.kafka.KafkaClients;
import io.raincheck.platform.kafka.TopicScan;
import io.raincheck.platform.kafka.TopicScan.Stretch;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.TimeoutException;
import org.springframework.stereotype.Component;

/** Reads a range of the results topic, outside any consumer group. */
@Component
public final class ResultsScan {
    private static final int BATCH = 2_000;

    private final KafkaClients clients;
    private final String topic;

    ResultsScan(KafkaClients clients, Topics topics) {
        this.clients = clients;
        this.topic = topics.grabResults().name();
    }

    /**
     * Gives each committed record at or after {@code from} and before {@code to}, both by partition, until the reader
     * returns false. What retention has deleted is skipped, and a range ends where its partition does.
     *
     * @return whether the whole range was read
     * @throws TimeoutException when nothing arrives for as long as {@code patience}
     */
    public boolean read(
            Map<Integer, Long> from,
            Map<Integer, Long> to,
            Duration patience,
            Predicate<ConsumerRecord<byte[], byte[]>> reader) {
        try (var scan = new TopicScan(clients, BATCH, patience)) {
            var stretches = new HashMap<>(scan.whole(topic));
            stretches.keySet().retainAll(from.keySet());
            stretches.replaceAll((partition, held) -> new Stretch(
                    Math.max(held.from(), from.getOrDefault(partition, 0L)),
                    Math.min(held.to(), to.getOrDefault(partition, 0L))));
            var wanted = new AtomicBoolean(true);
            scan.read(topic, stretches, records -> {
                wanted.set(wanted.get() && records.stream().allMatch(reader));
                return wanted.get();
            });
            return wanted.get();
        }
    }
}
