package io.raincheck.operations.monitor;

import io.raincheck.platform.kafka.ConsumedTopics;
import io.raincheck.platform.kafka.KafkaClients;
import io.raincheck.platform.kafka.Offsets;
import io.raincheck.platform.kafka.TopicHandler;
import io.raincheck.platform.kafka.TopicScan;
import io.raincheck.platform.kafka.TopicScan.Stretch;
import io.raincheck.platform.metrics.CachedReading;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Asks the broker how far behind each consumer is, so the answer is right when no worker runs at all. */
@Component
final class ConsumerLags {
    private final ConsumedTopics topics;
    private final KafkaClients clients;
    private final Offsets offsets;
    private final Clock clock;
    private final CachedReading<List<ConsumerLag>> reading;

    ConsumerLags(ConsumedTopics topics, KafkaClients clients, Offsets offsets, Clock clock) {
        this.topics = topics;
        this.clients = clients;
        this.offsets = offsets;
        this.clock = clock;
        this.reading = new CachedReading<>("Measuring the backlog", Duration.ofSeconds(2), clock, this::measure);
    }

    Optional<List<ConsumerLag>> recent() {
        return reading.recent();
    }

    List<ConsumerLag> measure() {
        try (var scan = new TopicScan(clients, 1)) {
            return topics.handlers().stream()
                    .map(handler -> measure(handler, scan))
                    .toList();
        }
    }

    private ConsumerLag measure(TopicHandler<?> handler, TopicScan scan) {
        String topic = handler.topic().name();
        Map<Integer, Long> positions = offsets.positions(handler.group(), topic);
        Map<Integer, Stretch> ahead = scan.whole(topic);
        ahead.replaceAll((partition, all) -> new Stretch(positions.getOrDefault(partition, all.from()), all.to()));
        var firstTimes = new ArrayList<Long>();
        scan.read(topic, ahead, records -> {
            firstTimes.add(records.get(0).timestamp());
            return false;
        });
        // Offsets that hold only the markers of transactions are no work.
        if (firstTimes.isEmpty()) {
            return new ConsumerLag(topic, handler.role().id(), 0, 0);
        }
        return new ConsumerLag(
                topic,
                handler.role().id(),
                ahead.values().stream().mapToLong(Stretch::length).sum(),
                Math.max(0, clock.millis() - Collections.min(firstTimes)) / 1000.0);
    }
}
