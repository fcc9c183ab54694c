package io.raincheck.sandbox.client;

import io.raincheck.contracts.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/** Follows all partitions of one topic. For one thread. */
public final class TopicReader<V> implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(50);

    private final Consumer<byte[], byte[]> consumer;
    private final Topic<V> topic;

    TopicReader(Consumer<byte[], byte[]> consumer, Topic<V> topic, boolean fromStart) {
        this.consumer = consumer;
        this.topic = topic;
        List<TopicPartition> partitions = consumer.partitionsFor(topic.name()).stream()
                .map(partition -> new TopicPartition(topic.name(), partition.partition()))
                .toList();
        consumer.assign(partitions);
        (fromStart ? consumer.beginningOffsets(partitions) : consumer.endOffsets(partitions)).forEach(consumer::seek);
    }

    /** What has arrived since the last call, after a short wait if nothing has. */
    public List<V> poll() {
        var values = new ArrayList<V>();
        for (var record : consumer.poll(POLL)) {
            if (record.value() != null) {
                values.add(topic.read(record.value()));
            }
        }
        return values;
    }

    /** Reads until at least {@code count} wanted values have come, and gives them. Throws at the time limit. */
    public List<V> await(int count, Predicate<V> wanted, Duration limit) {
        var values = new ArrayList<V>();
        long start = System.nanoTime();
        while (values.size() < count) {
            if (System.nanoTime() - start > limit.toNanos()) {
                throw new IllegalStateException(
                        "%s gave %s of %s records in %s s".formatted(topic, values.size(), count, limit.toSeconds()));
            }
            poll().stream().filter(wanted).forEach(values::add);
        }
        return values;
    }

    @Override
    public void close() {
        consumer.close();
    }
}
