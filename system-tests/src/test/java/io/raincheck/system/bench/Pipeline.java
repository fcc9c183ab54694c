package io.raincheck.system.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.raincheck.contracts.Topics;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** The baselines' consumer, as anyone writes it: parse a record, decide, publish. It validates nothing. */
final class Pipeline implements AutoCloseable {
    record Request(String roundId, String userId, String requestId) {}

    record Result(
            String roundId,
            String userId,
            String requestId,
            String outcome,
            long amount,
            Instant requestedAt,
            Instant decidedAt) {}

    private static final ObjectReader READER = JsonMapper.shared().readerFor(Request.class);
    private static final ObjectWriter WRITER = JsonMapper.shared().writerFor(Result.class);
    private static final Clock CLOCK = Clock.tickMillis(ZoneOffset.UTC);

    private final Topics topics = Feed.newTopics();
    private final Feed feed = new Feed(topics);
    private final Producer<byte[], byte[]> producer = Feed.producer(Map.of());
    private final List<Thread> threads = new ArrayList<>();
    private final ToLongFunction<Request> amountWon;
    private volatile boolean closed;

    /** @param amountWon gives 0 for a loss */
    Pipeline(int threadCount, ToLongFunction<Request> amountWon) {
        this.amountWon = amountWon;
        List<TopicPartition> partitions = Feed.partitions(topics.grabRequests().name());
        IntStream.range(0, threadCount).forEach(number -> {
            var consumer = Feed.consumer(Map.of("group.id", topics.prefix()));
            consumer.assign(partitions.stream()
                    .filter(partition -> partition.partition() % threadCount == number)
                    .toList());
            consumer.assignment().forEach(consumer::position);
            threads.add(new Thread(() -> consume(consumer), "pipeline-" + number));
        });
        threads.forEach(Thread::start);
    }

    double drain(Load load) {
        return feed.drain(load);
    }

    double p99(Load load) {
        return SteadyLoad.p99(feed, load);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It does not wait for the broker, which is to its advantage.
    private void consume(Consumer<byte[], byte[]> consumer) {
        try (consumer) {
            while (!closed) {
                var records = consumer.poll(Duration.ofMillis(500));
                for (var record : records) {
                    Request request = READER.readValue(record.value());
                    long amount = amountWon.applyAsLong(request);
                    var result = new Result(
                            request.roundId(),
                            request.userId(),
                            request.requestId(),
                            amount > 0 ? "WON" : "SOLD_OUT",
                            amount,
                            Instant.ofEpochMilli(record.timestamp()),
                            CLOCK.instant());
                    producer.send(new ProducerRecord<>(
                            topics.grabResults().name(),
                            request.userId().getBytes(UTF_8),
                            WRITER.writeValueAsBytes(result)));
                }
                if (!records.isEmpty()) {
                    consumer.commitAsync();
                }
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        Stopwatch.until(() -> threads.stream().noneMatch(Thread::isAlive));
        producer.close();
        feed.close();
    }
}
