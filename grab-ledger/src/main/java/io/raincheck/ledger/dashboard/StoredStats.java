package io.raincheck.ledger.dashboard;

import io.raincheck.contracts.Json;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.round.RoundStats;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The newest statistics of each round, where every process can read them. */
@Component
public final class StoredStats {
    // Replays bring old values in any order. Only a rebuild replaces final ones.
    private static final String STORE = """
            INSERT INTO ledger.stats AS old (round_id, final, version, stats)
            VALUES (:roundId, :final, :version, :stats::jsonb)
            ON CONFLICT (round_id) DO UPDATE
            SET final = excluded.final, version = excluded.version, stats = excluded.stats
            WHERE :replace OR NOT old.final AND (excluded.final OR excluded.version > old.version)
            """;

    private final JdbcClient jdbc;

    StoredStats(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Optional<RoundStats> find(String roundId) {
        return jdbc.sql("SELECT stats FROM ledger.stats WHERE round_id = ?")
                .param(roundId)
                .query((row, n) -> Json.MAPPER.readValue(row.getString(1), RoundStats.class))
                .optional();
    }

    /** What counting would do with records of these rounds, in an operator's words. */
    public Map<String, Long> countingEffects(List<String> roundIds) {
        Set<String> finished =
                Set.copyOf(jdbc.sql("SELECT round_id FROM ledger.stats WHERE final AND round_id = ANY (?)")
                        .param(roundIds.stream().distinct().toArray(String[]::new))
                        .query((row, n) -> row.getString(1))
                        .list());
        return roundIds.stream()
                .collect(Collectors.groupingBy(
                        id -> finished.contains(id) ? "statistics already final" : "counted unless seen before",
                        Collectors.counting()));
    }

    public void replace(RoundStats stats) {
        store(stats, true);
    }

    /** Stores the value if it is newer than the stored one, and says whether it was. */
    boolean advance(RoundStats stats) {
        return store(stats, false);
    }

    /** The order that {@link #advance} applies. */
    static boolean supersedes(RoundStats value, RoundStats old) {
        return !old.isFinal() && (value.isFinal() || Arrays.compare(version(value), version(old)) > 0);
    }

    private boolean store(RoundStats stats, boolean replace) {
        return jdbc.sql(STORE)
                        .param("roundId", stats.roundId())
                        .param("final", stats.isFinal())
                        .param("version", version(stats))
                        .param("stats", Json.MAPPER.writeValueAsString(stats))
                        .param("replace", replace)
                        .update()
                > 0;
    }

    private static long[] version(RoundStats stats) {
        return new long[] {
            stats.requests(),
            stats.outcomes().getOrDefault(Outcome.WON.name(), 0L),
            stats.asOf().toEpochMilli(),
            stats.packets(),
            stats.limited()
        };
    }
}
