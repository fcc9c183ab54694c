package io.raincheck.ledger;

import io.raincheck.contracts.Topics;
import io.raincheck.platform.kafka.KafkaClients;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.springframework.stereotype.Component;

/** Reads a range of the results topic, outside any consumer group. */
@Component
public final class ResultsScan {
    private static final Duration POLL = Duration.ofMillis(200);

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
        var consumer = new KafkaConsumer<byte[], byte[]>(clients.consumer());
        try {
            Map<TopicPartition, Long> ends = seek(consumer, from, to, patience);
            long heardAt = System.nanoTime();
            while (!pauseFinished(consumer, ends, patience)) {
                var records = consumer.poll(POLL);
                for (var record : records) {
                    if (record.offset() < to.getOrDefault(record.partition(), 0L) && !reader.test(record)) {
                        return false;
                    }
                }
                if (!records.isEmpty()) {
                    heardAt = System.nanoTime();
                } else if (System.nanoTime() - heardAt > patience.toNanos()) {
                    throw new TimeoutException(topic + " gave nothing for " + patience.toSeconds() + " s");
                }
            }
            return true;
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    private Map<TopicPartition, Long> seek(
            Consumer<?, ?> consumer, Map<Integer, Long> from, Map<Integer, Long> to, Duration patience) {
        List<TopicPartition> partitions = consumer.partitionsFor(topic, patience).stream()
                .filter(info -> from.containsKey(info.partition()))
                .map(info -> new TopicPartition(topic, info.partition()))
                .toList();
        consumer.assign(partitions);
        Map<TopicPartition, Long> ends = new HashMap<>(consumer.endOffsets(partitions, patience));
        ends.replaceAll((partition, end) -> Math.min(end, to.getOrDefault(partition.partition(), 0L)));
        partitions.forEach(partition -> consumer.seek(partition, from.getOrDefault(partition.partition(), 0L)));
        return ends;
    }

    /** Returns whether all partitions are finished. */
    private static boolean pauseFinished(Consumer<?, ?> consumer, Map<TopicPartition, Long> ends, Duration patience) {
        List<TopicPartition> finished = ends.entrySet().stream()
                .filter(end -> consumer.position(end.getKey(), patience) >= end.getValue())
                .map(Map.Entry::getKey)
                .toList();
        consumer.pause(finished);
        return finished.size() == ends.size();
    }
}
