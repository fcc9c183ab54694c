package io.raincheck.redpacket.round;

import io.raincheck.contracts.Json;
import io.raincheck.contracts.round.Round;
import io.raincheck.platform.postgres.Sql;
import java.time.Instant;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Every revision of every round, written with the change itself and published afterwards. */
@Component
final class RoundHistory {
    record Entry(long revision, String action, String state, String key, Instant at) {}

    private final JdbcClient jdbc;

    RoundHistory(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    void record(Round round, Change change) {
        jdbc.sql("""
                INSERT INTO redpacket.round_changes (round_id, revision, action, actor, changed_at, round)
                VALUES (?, ?, ?, ?, ?, ?::jsonb)
                """)
                .params(
                        round.roundId(),
                        round.revision(),
                        change.action(),
                        change.key(),
                        Sql.time(change.at()),
                        Json.MAPPER.writeValueAsString(round))
                .update();
    }

    List<Entry> page(String roundId, long afterRevision, int limit) {
        return jdbc.sql("""
                SELECT revision, action, round ->> 'state' AS state, actor AS key, changed_at AS at
                FROM redpacket.round_changes WHERE round_id = ? AND revision > ? ORDER BY revision LIMIT ?
                """)
                .params(roundId, afterRevision, limit)
                .query((row, i) -> new Entry(
                        row.getLong(1), row.getString(2), row.getString(3), row.getString(4), Sql.instant(row, "at")))
                .list();
    }

    /** For the outbox: marks revisions as published, and returns them in order. */
    List<Round> takeUnpublished(int limit) {
        return jdbc.sql("""
                WITH taken AS (
                    UPDATE redpacket.round_changes SET published = true
                    WHERE (round_id, revision) IN (
                        SELECT round_id, revision FROM redpacket.round_changes WHERE NOT published
                        ORDER BY round_id, revision LIMIT ?)
                    RETURNING round_id, revision, round)
                SELECT round FROM taken ORDER BY round_id, revision
                """)
                .param(limit)
                .query((row, i) -> Json.MAPPER.readValue(row.getString(1), Round.class))
                .list();
    }

    /**
     * Has the newest revision of each round changed since then published again.
     * Kafka may have lost it, or a process that was frozen may have published an older one after it,
     * which compaction would keep.
     */
    void repeatSince(Instant since) {
        jdbc.sql("""
                UPDATE redpacket.round_changes SET published = false
                WHERE (round_id, revision) IN (
                    SELECT round_id, max(revision) FROM redpacket.round_changes WHERE changed_at >= ? GROUP BY round_id)
                """).param(Sql.time(since)).update();
    }
}
