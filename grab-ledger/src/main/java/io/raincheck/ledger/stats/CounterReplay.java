package io.raincheck.ledger.stats;

import io.raincheck.contracts.Topic;
import io.raincheck.contracts.Topics;
import io.raincheck.ledger.dashboard.StoredStats;
import io.raincheck.platform.Role;
import io.raincheck.platform.kafka.Received;
import io.raincheck.platform.kafka.TopicHandler;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Replays one of the topology's input topics while it runs. */
abstract class CounterReplay<V> implements TopicHandler<V> {
    private final Topic<V> topic;
    private final Function<V, String> roundId;
    private final String group;
    private final StoredStats stats;

    CounterReplay(Topics topics, Topic<V> topic, Function<V, String> roundId, StoredStats stats) {
        this.topic = topic;
        this.roundId = roundId;
        this.group = StatsTopology.applicationId(topics);
        this.stats = stats;
    }

    abstract void feed(List<V> values);

    @Override
    public Map<String, Long> handle(List<Received<V>> batch) {
        Map<String, Long> effects = preview(batch);
        feed(batch.stream().map(Received::value).toList());
        return effects;
    }

    @Override
    public Map<String, Long> preview(List<Received<V>> batch) {
        List<String> roundIds = batch.stream().map(Received::value).map(roundId).toList();
        Set<String> finished = stats.finalAmong(Set.copyOf(roundIds));
        return roundIds.stream()
                .collect(Collectors.groupingBy(
                        id -> finished.contains(id) ? "statistics already final" : "counted unless seen before",
                        Collectors.counting()));
    }

    @Override
    public Role role() {
        return Role.GRAB_LEDGER;
    }

    @Override
    public Topic<V> topic() {
        return topic;
    }

    @Override
    public String group() {
        return group;
    }

    @Override
    public boolean replayOnly() {
        return true;
    }
}
