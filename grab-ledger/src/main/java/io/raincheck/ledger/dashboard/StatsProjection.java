package io.raincheck.ledger.dashboard;

import io.raincheck.contracts.Topic;
import io.raincheck.contracts.Topics;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.contracts.round.Settlement;
import io.raincheck.ledger.PublishedRounds;
import io.raincheck.ledger.tally.Facts;
import io.raincheck.ledger.tally.Totals;
import io.raincheck.platform.Role;
import io.raincheck.platform.kafka.Received;
import io.raincheck.platform.kafka.TopicHandler;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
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
        Map<String, Round> settled = new HashMap<>();
        rounds.settledAmong(
                        batch.stream().map(record -> record.value().roundId()).toList())
                .forEach(round -> settled.put(round.roundId(), round));
        for (var record : batch) {
            // Any other final figures are forged, and storing them would end the round's count.
            if (record.value().isFinal()
                    && !hasTheWinsOf(settled.get(record.value().roundId()), record.value())) {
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

    private static boolean hasTheWinsOf(@Nullable Round settled, RoundStats stats) {
        Settlement settlement = settled == null ? null : settled.settlement();
        if (settled == null || settlement == null) {
            return false;
        }
        RoundStats ledger = Totals.NOTHING.stats(Facts.of(settled, settlement.settledAt(), 0, settlement));
        return stats.outcomes().getOrDefault(Outcome.WON.name(), 0L) == settlement.won()
                && stats.remaining() == ledger.remaining()
                && stats.winners() == ledger.winners()
                && stats.prizes().equals(ledger.prizes())
                && Objects.equals(stats.luckiest(), ledger.luckiest());
    }
}
