package io.raincheck.operations.deadletter;

import io.raincheck.contracts.Topic;
import io.raincheck.platform.kafka.ConsumedTopics;
import io.raincheck.platform.kafka.TopicScan;
import io.raincheck.platform.kafka.TopicScan.Stretch;
import io.raincheck.platform.metrics.CachedReading;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.stereotype.Component;

/** Counts waiting dead letters, cheaply enough for every scrape however many there are or were. */
@Component
public final class DeadLetterCounts {
    private static final long MOST_COUNTED = 10_000;

    /** The count stops at 10,000. */
    public record Count(String topic, long count) {}

    private final ConsumedTopics topics;
    private final WaitingLetters letters;
    private final CachedReading<List<Count>> reading;

    /** By topic and partition, an offset below which every letter is closed. A closed letter never opens again. */
    private final Map<String, Map<Integer, Long>> closedBelow = new ConcurrentHashMap<>();

    DeadLetterCounts(ConsumedTopics topics, WaitingLetters letters, Clock clock) {
        this.topics = topics;
        this.letters = letters;
        this.reading = new CachedReading<>("Counting dead letters", Duration.ofSeconds(5), clock, this::count);
    }

    public Optional<List<Count>> recent() {
        return reading.recent();
    }

    List<Count> count() {
        try (TopicScan scan = letters.open()) {
            return topics.handlers().stream()
                    .map(handler -> count(handler.topic(), scan))
                    .toList();
        }
    }

    private Count count(Topic<?> topic, TopicScan scan) {
        Map<Integer, Long> known = closedBelow.getOrDefault(topic.name(), Map.of());
        Map<Integer, Stretch> stretches = scan.whole(topic.deadLetters());
        stretches.replaceAll((partition, all) -> {
            long from = known.getOrDefault(partition, 0L);
            // An offset past the end means that the topic was made anew.
            return from > all.to() ? all : new Stretch(Math.max(from, all.from()), all.to());
        });
        var count = new AtomicLong();
        var firstWaiting = new HashMap<Integer, Long>();
        letters.read(scan, topic, stretches, waiting -> {
            waiting.forEach(letter -> firstWaiting.putIfAbsent(
                    letter.record().partition(), letter.record().offset()));
            return waiting.isEmpty() || count.addAndGet(waiting.size()) < MOST_COUNTED;
        });
        stretches.forEach((partition, stretch) -> firstWaiting.putIfAbsent(partition, stretch.to()));
        closedBelow.put(topic.name(), firstWaiting);
        return new Count(topic.name(), Math.min(count.get(), MOST_COUNTED));
    }
}
