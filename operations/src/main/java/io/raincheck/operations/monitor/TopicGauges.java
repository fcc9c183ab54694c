package io.raincheck.operations.monitor;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.raincheck.contracts.Topics;
import io.raincheck.operations.deadletter.DeadLetterCounts;
import io.raincheck.platform.kafka.ConsumedTopics;
import java.util.function.ToDoubleFunction;
import org.springframework.stereotype.Component;

/** Every process reports these for the whole installation. A figure that has not come for 30 s is NaN. */
@Component
final class TopicGauges {
    private final ConsumerLags lags;
    private final DeadLetterCounts deadLetters;

    TopicGauges(
            Topics topics,
            ConsumedTopics consumed,
            ConsumerLags lags,
            DeadLetterCounts deadLetters,
            MeterRegistry meters) {
        this.lags = lags;
        this.deadLetters = deadLetters;
        Gauge.builder(
                        "raincheck.grabs.oldest.age",
                        () -> backlog(topics.grabRequests().name(), ConsumerLag::oldestAgeSeconds))
                .baseUnit("seconds")
                .description("How long the oldest unanswered grab request has waited")
                .register(meters);
        consumed.handlers().forEach(handler -> register(handler.topic().name(), meters));
    }

    private void register(String topic, MeterRegistry meters) {
        Gauge.builder("raincheck.backlog.records", () -> backlog(topic, ConsumerLag::waiting))
                .tag("topic", topic)
                .description("Records that the topic's consumer has yet to handle")
                .register(meters);
        Gauge.builder("raincheck.backlog.oldest.age", () -> backlog(topic, ConsumerLag::oldestAgeSeconds))
                .tag("topic", topic)
                .baseUnit("seconds")
                .description("How long the oldest of those records has waited")
                .register(meters);
        Gauge.builder("raincheck.dead.letters.waiting", () -> deadLetters(topic))
                .tag("topic", topic)
                .description("Dead letters that were neither redriven nor discarded")
                .register(meters);
    }

    private double backlog(String topic, ToDoubleFunction<ConsumerLag> figure) {
        return lags.recent().stream()
                .flatMap(all -> all.stream().filter(backlog -> backlog.topic().equals(topic)))
                .mapToDouble(figure)
                .findFirst()
                .orElse(Double.NaN);
    }

    private double deadLetters(String topic) {
        return deadLetters.recent().stream()
                .flatMap(all -> all.stream().filter(count -> count.topic().equals(topic)))
                .mapToDouble(DeadLetterCounts.Count::count)
                .findFirst()
                .orElse(Double.NaN);
    }
}
