package io.raincheck.sandbox.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.raincheck.contracts.Topic;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Publishes to Raincheck's topics, and reads them, as an upstream service does. */
public final class TopicClient implements AutoCloseable {
    private final Map<String, Object> settings;
    private final KafkaProducer<byte[], byte[]> producer;
    private final AtomicReference<Exception> failure = new AtomicReference<>();

    public TopicClient(String bootstrap) {
        this(Map.of("bootstrap.servers", bootstrap));
    }

    /** @param settings those that every Kafka client needs to connect */
    public TopicClient(Map<String, ?> settings) {
        this.settings = Map.copyOf(settings);
        this.producer = new KafkaProducer<>(
                with("batch.size", 128 * 1024), new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Returns at once. {@link #flush} waits for the broker. */
    public <V> void publish(Topic<V> topic, V value) {
        publish(new ProducerRecord<>(topic.name(), topic.key(value).getBytes(UTF_8), topic.write(value)));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback keeps a failure for flush.
    public void publish(ProducerRecord<byte[], byte[]> record) {
        producer.send(record, (stored, fault) -> failure.compareAndSet(null, fault));
    }

    /** Waits until all that was published is acknowledged, and throws if any of it was not. */
    public void flush() {
        producer.flush();
        Exception fault = failure.getAndSet(null);
        if (fault != null) {
            throw new KafkaException("Kafka did not take a record: " + fault.getMessage(), fault);
        }
    }

    public int partitions(Topic<?> topic) {
        return producer.partitionsFor(topic.name()).size();
    }

    public <V> TopicReader<V> readFromStart(Topic<V> topic) {
        return new TopicReader<>(consumer(), topic, true);
    }

    public <V> TopicReader<V> readFromNow(Topic<V> topic) {
        return new TopicReader<>(consumer(), topic, false);
    }

    /** A consumer of committed records, in no group. The caller closes it. */
    public KafkaConsumer<byte[], byte[]> consumer() {
        Map<String, Object> consumer = with("isolation.level", "read_committed");
        consumer.putAll(Map.of("max.poll.records", 10_000, "fetch.max.wait.ms", 100));
        return new KafkaConsumer<>(consumer, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    /** The caller closes it. */
    public Admin admin() {
        return Admin.create(settings);
    }

    private Map<String, Object> with(String name, Object value) {
        var all = new HashMap<>(settings);
        all.put(name, value);
        return all;
    }

    @Override
    public void close() {
        producer.close();
    }
}
