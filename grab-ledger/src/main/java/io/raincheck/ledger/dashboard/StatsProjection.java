package io.raincheck.ledger.dashboard;

import io.raincheck.contracts.Topic;
import io.raincheck.contracts.Topics;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.ledger.PublishedRounds;
import io.raincheck.platform.Role;
import io.raincheck.platform.kafka.Received;
import io.raincheck.platform.kafka.TopicHandler;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Copies {@code round.stats} into PostgreSQL. */
@Component
record StatsProjection(Topics topics, StoredStats stored, PublishedRounds rounds) implements TopicHandler<RoundStats> {
    @Override
    public Role role() {
        return Role.GRAB_LEDGER;
    }

    @Override
    public Topic<RoundStats> topic() {
        return topics.roundStats();
    }

    @Override
    public Map<String, Long> handle(List<Received<RoundStats>> batch) {
        return effects(batch, stored::advance);
    }

    @Override
    public Map<String, Long> preview(List<Received<RoundStats>> batch) {
        return effects(
                batch,
                value -> stored.find(value.roundId())
                        .map(old -> StoredStats.supersedes(value, old))
                        .orElse(true));
    }

    private Map<String, Long> effects(List<Received<RoundStats>> batch, Predicate<RoundStats> isStored) {
        Map<String, RoundStats> newest = new HashMap<>();
        Set<String> settled = rounds.settledAmong(
                batch.stream().map(record -> record.value().roundId()).toList());
        for (var record : batch) {
            // Only a forger calls an unsettled round's figures final, and storing them would end its count.
            if (record.value().isFinal() && !settled.contains(record.value().roundId())) {
                continue;
            }
            newest.merge(
                    record.value().roundId(),
                    record.value(),
                    (old, value) -> StoredStats.supersedes(value, old) ? value : old);
        }
        return Effects.of(
                batch.size(), newest.values().stream().filter(isStored).count());
    }
}
