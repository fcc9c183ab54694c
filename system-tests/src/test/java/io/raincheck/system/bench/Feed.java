package io.raincheck.system.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.raincheck.contracts.Topics;
import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.system.harness.Servers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The Kafka side of a run: puts requests before a contender, and counts what comes out. */
final class Feed implements AutoCloseable {
    static final int PARTITIONS = 4;

    private final Topics topics;
    private final KafkaConsumer<byte[], byte[]> counter = consumer(Map.of());

    Feed(Topics topics) {
        this.topics = topics;
    }

    /** Topics like Raincheck's, for a baseline. */
    static Topics newTopics() {
        Topics topics = Topics.withPrefix("baseline-" + UUID.randomUUID() + ".");
        try (Admin admin = Admin.create(settings(Map.of()))) {
            admin.createTopics(List.of(topics.grabRequests(), topics.grabResults(), topics.reminderDue()).stream()
                            .map(topic -> new NewTopic(topic.name(), PARTITIONS, (short) 1)
                                    .configs(Map.of("message.timestamp.type", "LogAppendTime")))
                            .toList())
                    .all()
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        }
        return topics;
    }

    /**
     * Publishes the load in one transaction, so that consumers find all of it waiting at the moment of the commit. The
     * stopwatch starts then.
     */
    Stopwatch release(Load load) {
        try (var producer =
                producer(Map.of("transactional.id", "feed", "transaction.timeout.ms", 900_000, "linger.ms", 50))) {
            producer.initTransactions();
            producer.beginTransaction();
            for (int index = 0; index < load.requests(); index++) {
                send(producer, load.request(index));
            }
            producer.flush();
            var stopwatch = new Stopwatch();
            producer.commitTransaction();
            return stopwatch;
        }
    }

    /** Requests a second, until the broker has a result for each. */
    double drain(Load load) {
        String results = topics.grabResults().name();
        long goal = records(results) + load.requests();
        return load.requests() / release(load).secondsUntil(() -> records(results) >= goal);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A request that is lost fails the run, which waits for its result.
    void send(Producer<byte[], byte[]> producer, GrabRequest request) {
        producer.send(new ProducerRecord<>(
                topics.grabRequests().name(),
                request.userId().getBytes(UTF_8),
                topics.grabRequests().write(request)));
    }

    Topics topics() {
        return topics;
    }

    long records(String topic) {
        return counter.endOffsets(partitions(topic)).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    /** A consumer of the results that come from now on. The caller closes it. */
    KafkaConsumer<byte[], byte[]> results() {
        var consumer = consumer(Map.of());
        List<TopicPartition> partitions = partitions(topics.grabResults().name());
        consumer.assign(partitions);
        consumer.endOffsets(partitions).forEach(consumer::seek);
        return consumer;
    }

    /** Tuned as Raincheck's own is, so that no baseline loses by its settings. */
    static KafkaProducer<byte[], byte[]> producer(Map<String, Object> own) {
        var settings =
                settings(Map.of("acks", "all", "linger.ms", 2, "batch.size", 128 * 1024, "compression.type", "lz4"));
        settings.putAll(own);
        return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    }

    static KafkaConsumer<byte[], byte[]> consumer(Map<String, Object> own) {
        var settings = settings(Map.of(
                "isolation.level",
                "read_committed",
                "enable.auto.commit",
                false,
                "auto.offset.reset",
                "earliest",
                "max.poll.records",
                2_000,
                "receive.buffer.bytes",
                -1));
        settings.putAll(own);
        return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    static List<TopicPartition> partitions(String topic) {
        return IntStream.range(0, PARTITIONS)
                .mapToObj(number -> new TopicPartition(topic, number))
                .toList();
    }

    private static Map<String, Object> settings(Map<String, Object> own) {
        var settings = new HashMap<>(own);
        settings.put("bootstrap.servers", Servers.shared().kafkaBootstrap().get());
        return settings;
    }

    @Override
    public void close() {
        counter.close();
    }
}
