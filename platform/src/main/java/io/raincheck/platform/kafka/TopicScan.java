package io.raincheck.platform.kafka;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** Reads stretches of topics outside any consumer group, for one thread at a time. All maps are by partition. */
public final class TopicScan implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration DEFAULT_PATIENCE = Duration.ofSeconds(20);

    /** The offsets from {@code from} up to, and without, {@code to}. */
    public record Stretch(long from, long to) {
        public long length() {
            return Math.max(0, to - from);
        }
    }

    /** Takes the records of one partition, in order. */
    @FunctionalInterface
    public interface Reader {
        /** Returns false when it has seen enough of this partition. */
        boolean read(List<ConsumerRecord<byte[], byte[]>> records);
    }

    private final Consumer<byte[], byte[]> consumer;
    private final Duration patience;

    public TopicScan(KafkaClients clients, int batchSize) {
        this(clients, batchSize, DEFAULT_PATIENCE);
    }

    /** A call throws {@link TimeoutException} once Kafka has given nothing for as long as {@code patience}. */
    public TopicScan(KafkaClients clients, int batchSize, Duration patience) {
        this.patience = patience;
        var config = clients.consumer();
        config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, batchSize);
        // A fetch that waits at one stretch's end would hold up the next.
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 20);
        config.put(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) patience.toMillis());
        this.consumer = new KafkaConsumer<>(config);
    }

    /** All that the topic holds now, short of open transactions. */
    public Map<Integer, Stretch> whole(String topic) {
        List<TopicPartition> partitions = partitions(topic);
        Map<TopicPartition, Long> beginnings = consumer.beginningOffsets(partitions);
        var stretches = new TreeMap<Integer, Stretch>();
        consumer.endOffsets(partitions)
                .forEach((partition, end) ->
                        stretches.put(partition.partition(), new Stretch(beginnings.getOrDefault(partition, 0L), end)));
        return stretches;
    }

    /** The first offset appended at or after the time. A partition with nothing so late is left out. */
    public Map<Integer, Long> offsetsAt(String topic, Instant time) {
        long millis = Math.max(0, time.toEpochMilli());
        var offsets = new HashMap<Integer, Long>();
        consumer.offsetsForTimes(partitions(topic).stream().collect(Collectors.toMap(each -> each, each -> millis)))
                .forEach((partition, found) -> {
                    if (found != null) {
                        offsets.put(partition.partition(), found.offset());
                    }
                });
        return offsets;
    }

    /** Reads the partitions side by side, as a consumer would. */
    public void read(String topic, Map<Integer, Stretch> stretches, Reader reader) {
        var open = new HashMap<TopicPartition, Stretch>();
        stretches.forEach((partition, stretch) -> {
            if (stretch.length() > 0) {
                open.put(new TopicPartition(topic, partition), stretch);
            }
        });
        consumer.assign(open.keySet());
        open.forEach((partition, stretch) -> consumer.seek(partition, stretch.from()));
        try {
            long lastProgress = System.nanoTime();
            while (!open.isEmpty()) {
                if (readSome(open, reader)) {
                    lastProgress = System.nanoTime();
                } else if (System.nanoTime() - lastProgress > patience.toNanos()) {
                    throw new TimeoutException("Kafka gives no more of " + topic);
                }
            }
        } finally {
            consumer.unsubscribe();
        }
    }

    private boolean readSome(Map<TopicPartition, Stretch> open, Reader reader) {
        var polled = consumer.poll(POLL);
        open.entrySet().removeIf(entry -> {
            long end = entry.getValue().to();
            var records = polled.records(entry.getKey()).stream()
                    .filter(record -> record.offset() < end)
                    .toList();
            boolean done = (!records.isEmpty() && !reader.read(records)) || consumer.position(entry.getKey()) >= end;
            if (done) {
                consumer.pause(List.of(entry.getKey()));
            }
            return done;
        });
        return !polled.nextOffsets().isEmpty();
    }

    private List<TopicPartition> partitions(String topic) {
        return consumer.partitionsFor(topic).stream()
                .map(info -> new TopicPartition(topic, info.partition()))
                .toList();
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
