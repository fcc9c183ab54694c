package io.raincheck.operations.deadletter;

import io.raincheck.contracts.Topic;
import io.raincheck.platform.kafka.ConsumedTopics;
import io.raincheck.platform.kafka.KafkaClients;
import io.raincheck.platform.kafka.TopicHandler;
import io.raincheck.platform.kafka.TopicScan;
import io.raincheck.platform.kafka.TopicScan.Stretch;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Finds the dead letters that were neither redriven nor discarded. */
@Component
public final class WaitingLetters {
    private static final int BATCH = 1_000;

    /** Letters of one topic with the same kind of reason. */
    public record Group(String topic, String reason, long count, Instant first, Instant last) {
        private Group plus(Group other) {
            return new Group(
                    topic,
                    reason,
                    count + other.count,
                    Collections.min(List.of(first, other.first)),
                    Collections.max(List.of(last, other.last)));
        }
    }

    private final ConsumedTopics topics;
    private final KafkaClients clients;
    private final ClosedLetters closed;

    WaitingLetters(ConsumedTopics topics, KafkaClients clients, ClosedLetters closed) {
        this.topics = topics;
        this.clients = clients;
        this.closed = closed;
    }

    /** The largest group first. */
    public List<Group> groups(LetterFilter filter) {
        var groups = new HashMap<List<String>, Group>();
        visit(filter, (topic, letters) -> {
            letters.forEach(letter -> groups.merge(
                    List.of(letter.topic(), letter.kind()),
                    new Group(letter.topic(), letter.kind(), 1, letter.time(), letter.time()),
                    Group::plus));
            return true;
        });
        return groups.values().stream()
                .sorted(Comparator.comparing(Group::count).reversed().thenComparing(Group::first))
                .toList();
    }

    /**
     * Gives batches of letters, oldest first within a topic, until the visitor returns false. It stops at where each
     * topic ended when its turn came, so a letter that comes back meanwhile is not met again.
     */
    public void visit(LetterFilter filter, BiPredicate<Topic<?>, List<DeadLetter>> visitor) {
        List<TopicHandler<?>> chosen = filter.topic() == null
                ? topics.handlers()
                : List.of(topics.named(filter.topic().replaceFirst("-dlt$", "")));
        try (TopicScan scan = open()) {
            for (TopicHandler<?> handler : chosen) {
                Topic<?> topic = handler.topic();
                Predicate<List<DeadLetter>> filtering = letters -> visitor.test(
                        topic, letters.stream().filter(filter::accepts).toList());
                read(scan, topic, scan.whole(topic.deadLetters()), filtering);
            }
        }
    }

    TopicScan open() {
        return new TopicScan(clients, BATCH);
    }

    void read(TopicScan scan, Topic<?> topic, Map<Integer, Stretch> stretches, Predicate<List<DeadLetter>> visitor) {
        var seen = new HashSet<String>();
        scan.read(topic.deadLetters(), stretches, records -> {
            List<DeadLetter> letters = records.stream()
                    .map(record -> DeadLetter.of(topic.name(), record))
                    .toList();
            Set<String> gone = closed.among(letters);
            return visitor.test(letters.stream()
                    .filter(letter -> !gone.contains(letter.id()) && seen.add(letter.id()))
                    .toList());
        });
    }
}
