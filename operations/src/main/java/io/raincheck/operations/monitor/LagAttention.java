package io.raincheck.operations.monitor;

import io.raincheck.platform.attention.AttentionItem;
import io.raincheck.platform.attention.AttentionSource;
import io.raincheck.platform.kafka.ConsumedTopics;
import io.raincheck.platform.text.Phrase;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;

@Component
record LagAttention(ConsumerLags lags, ConsumedTopics topics) implements AttentionSource {
    private static final Duration BEHIND = Duration.ofSeconds(30);

    @Override
    public String subject() {
        return "subject.queues";
    }

    @Override
    public List<AttentionItem> items() {
        return lags.recent().orElseThrow().stream()
                .filter(lag -> lag.oldestAgeSeconds() > BEHIND.toSeconds())
                .map(lag -> AttentionItem.error(
                                "TOPIC_BEHIND",
                                queue(topics, lag.topic()),
                                lag.waiting(),
                                Duration.ofSeconds((long) lag.oldestAgeSeconds()),
                                lag.role())
                        .aboutTopic(lag.topic()))
                .toList();
    }

    /** What people call a topic. */
    static Phrase queue(ConsumedTopics topics, String topic) {
        return Phrase.of("topic." + topics.shortName(topics.named(topic).topic()));
    }
}
