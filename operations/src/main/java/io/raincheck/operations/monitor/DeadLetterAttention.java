package io.raincheck.operations.monitor;

import io.raincheck.operations.deadletter.DeadLetterCounts;
import io.raincheck.platform.attention.AttentionItem;
import io.raincheck.platform.attention.AttentionSource;
import io.raincheck.platform.kafka.ConsumedTopics;
import java.util.List;
import org.springframework.stereotype.Component;

@Component
record DeadLetterAttention(DeadLetterCounts counts, ConsumedTopics topics) implements AttentionSource {
    @Override
    public String subject() {
        return "subject.deadLetters";
    }

    @Override
    public List<AttentionItem> items() {
        return counts.recent().orElseThrow().stream()
                .filter(letters -> letters.count() > 0)
                .map(letters -> AttentionItem.error(
                                "DEAD_LETTERS", LagAttention.queue(topics, letters.topic()), letters.count())
                        .aboutTopic(letters.topic()))
                .toList();
    }
}
