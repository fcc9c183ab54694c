package io.raincheck.redpacket.round;

import io.raincheck.contracts.Json;
import io.raincheck.contracts.Topics;
import io.raincheck.contracts.round.Round;
import io.raincheck.platform.kafka.Publisher;
import io.raincheck.platform.postgres.Sql;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Every revision of every round, written with the change itself and published afterwards. */
@Component
final class RoundHistory {
    private static final int BATCH = 200;

    record Entry(long revision, String action, String state, String key, Instant at) {}

    private final JdbcClient jdbc;
    private final Publisher publisher;
    private final Topics topics;

    RoundHistory(JdbcClient jdbc, Publisher publisher, Topics topics) {
        this.jdbc = jdbc;
        this.publisher = publisher;
        this.topics = topics;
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

    /** Publishes revisions that wait, and says whether there may be more. */
    boolean publish() {
        List<Round> rounds = jdbc.sql(
                        "SELECT round FROM redpacket.round_changes WHERE NOT published ORDER BY round_id, revision LIMIT ?")
                .param(BATCH)
                .query((row, i) -> Json.MAPPER.readValue(row.getString(1), Round.class))
                .list();
        publisher.publish(topics.rounds(), rounds);
        // A slow process may have just put an old revision behind a newer one, and compaction keeps the last.
        // So every newer revision goes out again.
        rounds.stream()
                .collect(Collectors.toMap(Round::roundId, Round::revision, Math::max))
                .forEach((id, revision) -> jdbc.sql("""
                        UPDATE redpacket.round_changes SET published = revision <= :revision
                        WHERE round_id = :id AND published <> (revision <= :revision)
                        """)
                        .param("id", id)
                        .param("revision", revision)
                        .update());
        return rounds.size() == BATCH;
    }

    /** Has the newest revision of each round changed since then published again, in case Kafka lost it or kept an older. */
    void repeatSince(Instant since) {
        jdbc.sql("""
                UPDATE redpacket.round_changes SET published = false
                WHERE (round_id, revision) IN (
                    SELECT round_id, max(revision) FROM redpacket.round_changes WHERE changed_at >= ? GROUP BY round_id)
                """).param(Sql.time(since)).update();
    }
}
