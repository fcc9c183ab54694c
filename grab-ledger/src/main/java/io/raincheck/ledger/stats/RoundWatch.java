package io.raincheck.ledger.stats;

import io.raincheck.contracts.Json;
import io.raincheck.contracts.Topic;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.RoundState;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.contracts.round.Settlement;
import io.raincheck.ledger.tally.Facts;
import io.raincheck.platform.Role;
import io.raincheck.platform.kafka.Offsets;
import io.raincheck.platform.kafka.Received;
import io.raincheck.platform.kafka.TopicHandler;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Tells the counting tasks what PostgreSQL says of each round: its budget, its settlement, and when to forget it. A
 * record on the rounds topic only makes it look sooner, so a forged one changes nothing.
 */
@Component
final class RoundWatch implements TopicHandler<Round> {
    /** Kafka may lose a message, and after a round's last change no other would follow. */
    private static final Duration REPEAT = Duration.ofSeconds(5);

    private static final String UNFORGOTTEN = """
            SELECT round, stats
            FROM redpacket.rounds_view LEFT JOIN ledger.stats USING (round_id)
            WHERE round_id IN (SELECT round_id FROM redpacket.rounds_view EXCEPT SELECT round_id FROM ledger.forgotten)
            """;
    private static final String FORGET = "INSERT INTO ledger.forgotten SELECT unnest(?) ON CONFLICT DO NOTHING";

    private final ResultsHandler results;
    private final Layouts layouts;
    private final Offsets offsets;
    private final JdbcClient jdbc;
    private final Clock clock;
    private Map<String, Facts> told = Map.of();
    private Instant repeatAt = Instant.MIN;

    private record Watched(Round round, @Nullable RoundStats stats) {
        boolean isFinished() {
            return round.state() == RoundState.CANCELLED || (stats != null && stats.isFinal());
        }

        /** A count that starts afresh in mid-round is no event. */
        Instant definedAt(Instant now) {
            return stats != null && stats.requests() > 0 && stats.packets() == round.packets() ? stats.asOf() : now;
        }
    }

    RoundWatch(ResultsHandler results, Layouts layouts, Offsets offsets, JdbcClient jdbc, Clock clock) {
        this.results = results;
        this.layouts = layouts;
        this.offsets = offsets;
        this.jdbc = jdbc;
        this.clock = clock;
    }

    synchronized void pass() {
        List<Watched> rounds = unforgotten();
        Set<String> passedOn = passedOn(rounds);
        // Read after the offsets, so that these two hold all the results below them.
        Map<String, Long> limited = results.index()
                .limited(rounds.stream().map(each -> each.round().roundId()).toList());
        Layouts.Layout layout = layouts.current();
        Instant now = clock.instant();
        if (!layout.uncarried().isEmpty() || now.isAfter(repeatAt)) {
            told = Map.of();
            repeatAt = now.plus(REPEAT);
        }
        if (!layout.uncarried().isEmpty()) {
            return;
        }

        Map<String, StatsMessage> messages = new HashMap<>();
        Map<String, Facts> telling = new HashMap<>();
        List<String> finished = new ArrayList<>();
        for (Watched watched : rounds) {
            Round round = watched.round();
            String id = round.roundId();
            if (watched.isFinished()) {
                finished.add(id);
                messages.put(id, new StatsMessage.Finished());
                continue;
            }
            Settlement ledger = passedOn.contains(id) ? round.settlement() : null;
            Facts facts = Facts.of(round, watched.definedAt(now), limited.getOrDefault(id, 0L), ledger)
                    .after(told.get(id));
            telling.put(id, facts);
            if (!facts.equals(told.get(id))) {
                messages.put(id, new StatsMessage.Defined(facts));
            }
        }
        results.feed().broadcast(layout, messages);
        told = telling;
        if (!finished.isEmpty()) {
            jdbc.sql(FORGET).param(finished.toArray(String[]::new)).update();
            layouts.purge(layout);
        }
    }

    private List<Watched> unforgotten() {
        return jdbc.sql(UNFORGOTTEN)
                .query((row, n) -> new Watched(
                        Json.MAPPER.readValue(row.getString(1), Round.class),
                        row.getString(2) == null ? null : Json.MAPPER.readValue(row.getString(2), RoundStats.class)))
                .list();
    }

    /** The settled rounds whose results are all with the counting tasks. A partition that Kafka has cut ends sooner. */
    private Set<String> passedOn(List<Watched> rounds) {
        Map<String, Map<Integer, Long>> settled = new HashMap<>();
        for (Watched watched : rounds) {
            Settlement ledger = watched.round().settlement();
            if (ledger != null && !watched.isFinished()) {
                settled.put(watched.round().roundId(), ledger.resultsEndOffsets());
            }
        }
        if (!settled.isEmpty()) {
            Map<Integer, Long> next =
                    offsets.positions(results.group(), results.topic().name());
            Map<Integer, Long> ends = offsets.ends(results.topic().name());
            settled.values()
                    .removeIf(needed -> needed.entrySet().stream()
                            .anyMatch(end -> next.getOrDefault(end.getKey(), 0L)
                                    < Math.min(end.getValue(), ends.getOrDefault(end.getKey(), 0L))));
        }
        return settled.keySet();
    }

    @Override
    public Role role() {
        return Role.GRAB_LEDGER;
    }

    @Override
    public Topic<Round> topic() {
        return results.topics().rounds();
    }

    @Override
    public Map<String, Long> handle(List<Received<Round>> batch) {
        Map<String, Long> effects = preview(batch);
        pass();
        return effects;
    }

    @Override
    public Map<String, Long> preview(List<Received<Round>> batch) {
        return results.stats()
                .countingEffects(
                        batch.stream().map(round -> round.value().roundId()).toList());
    }
}
