package io.raincheck.redpacket.round;

import io.raincheck.contracts.Json;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.RoundState;
import io.raincheck.platform.postgres.Sql;
import io.raincheck.platform.web.ApiException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table of rounds. Every revision that is saved is also recorded for the history and the topic. */
@Component
public final class RoundStore {
    private final JdbcClient jdbc;
    private final RoundHistory history;

    RoundStore(JdbcClient jdbc, RoundHistory history) {
        this.jdbc = jdbc;
        this.history = history;
    }

    public Map<String, StoredRound> find(Collection<String> ids) {
        return jdbc
                .sql("SELECT * FROM redpacket.rounds WHERE id = ANY (?)")
                .param(ids.toArray(String[]::new))
                .query(RoundStore::read)
                .list()
                .stream()
                .collect(Collectors.toMap(StoredRound::id, round -> round));
    }

    public Optional<StoredRound> find(String id) {
        return Optional.ofNullable(find(List.of(id)).get(id));
    }

    public StoredRound get(String id) {
        return find(id).orElseThrow(() -> ApiException.notFound("ROUND_NOT_FOUND", id));
    }

    /** Reads a round to change it in this transaction. Take the round's own lock first, if at all. */
    public StoredRound forUpdate(String id) {
        return jdbc.sql("SELECT * FROM redpacket.rounds WHERE id = ? FOR NO KEY UPDATE")
                .param(id)
                .query(RoundStore::read)
                .optional()
                .orElseThrow(() -> ApiException.notFound("ROUND_NOT_FOUND", id));
    }

    List<Round> page(String afterId, int limit) {
        return jdbc.sql("SELECT * FROM redpacket.rounds WHERE id > ? ORDER BY id LIMIT ?")
                .params(afterId, limit)
                .query((row, i) -> read(row, i).round())
                .list();
    }

    /** The rounds whose state lags behind the clock. */
    List<String> dueAt(Instant now) {
        return jdbc.sql("""
                SELECT id FROM redpacket.rounds
                WHERE NOT pool_dropped
                  AND (state = 'SCHEDULED' AND starts_at <= :now OR state IN ('OPEN', 'PAUSED') AND closes_at <= :now)
                """)
                .param("now", Sql.time(now))
                .query((row, i) -> row.getString(1))
                .list();
    }

    public List<StoredRound> closingSince(Instant time) {
        return jdbc.sql(
                        "SELECT * FROM redpacket.rounds WHERE NOT pool_dropped AND state = 'CLOSING' AND closes_at <= ?")
                .param(Sql.time(time))
                .query(RoundStore::read)
                .list();
    }

    /** The rounds that need a pool and have none, and the finished ones that still have one. */
    public List<StoredRound> withPoolsToTend() {
        return jdbc.sql("""
                SELECT * FROM redpacket.rounds
                WHERE NOT pool_dropped AND (NOT pool_ready OR state IN ('SETTLED', 'CANCELLED')) ORDER BY starts_at
                """).query(RoundStore::read).list();
    }

    /** Stores a round with a new draw, and so with a new epoch. */
    void define(Round round, UUID drawId, byte[] chanceKey, Change change) {
        jdbc.sql("""
                INSERT INTO redpacket.rounds (id, round, state, starts_at, closes_at, max_wins, paused, draw_id, chance_key)
                VALUES (?, ?::jsonb, ?, ?, ?, ?, false, ?, ?)
                ON CONFLICT (id) DO UPDATE SET
                    round = excluded.round, state = excluded.state, starts_at = excluded.starts_at,
                    closes_at = excluded.closes_at, max_wins = excluded.max_wins, draw_id = excluded.draw_id,
                    chance_key = excluded.chance_key, epoch = excluded.epoch, pool_ready = false
                """)
                .params(
                        round.roundId(),
                        Json.MAPPER.writeValueAsString(round),
                        round.state().name(),
                        Sql.time(round.startsAt()),
                        Sql.time(round.closesAt()),
                        round.maxWinsPerUser(),
                        drawId,
                        chanceKey)
                .update();
        history.record(round, change);
    }

    /** Saves the next revision of a round that was read {@link #forUpdate}. */
    public Round save(Round round, Change change) {
        jdbc.sql("""
                UPDATE redpacket.rounds
                SET round = :round::jsonb, state = :state, closes_at = :closesAt, paused = :paused OR paused AND :closing
                WHERE id = :id
                """)
                .param("id", round.roundId())
                .param("round", Json.MAPPER.writeValueAsString(round))
                .param("state", round.state().name())
                .param("closesAt", Sql.time(round.closesAt()))
                .param("paused", round.state() == RoundState.PAUSED)
                .param("closing", round.state() == RoundState.CLOSING)
                .update();
        history.record(round, change);
        return round;
    }

    /** Disowns the pool in Redis: nothing that it decides is confirmed from now on. Needs the round's exclusive lock. */
    public void newEpoch(String id) {
        jdbc.sql("UPDATE redpacket.rounds SET epoch = DEFAULT, pool_ready = false WHERE id = ?")
                .param(id)
                .update();
    }

    /** Puts a loaded pool to use, unless its epoch has been disowned meanwhile. */
    public boolean activate(StoredRound round) {
        return jdbc.sql("UPDATE redpacket.rounds SET pool_ready = true WHERE id = ? AND epoch = ?")
                        .params(round.id(), round.epoch())
                        .update()
                == 1;
    }

    public void poolDropped(String id) {
        jdbc.sql("UPDATE redpacket.rounds SET pool_dropped = true WHERE id = ?")
                .param(id)
                .update();
    }

    private static StoredRound read(ResultSet row, int index) throws SQLException {
        return new StoredRound(
                Json.MAPPER.readValue(row.getString("round"), Round.class),
                row.getBoolean("paused"),
                row.getObject("draw_id", UUID.class),
                new SecretKeySpec(row.getBytes("chance_key"), "HmacSHA256"),
                row.getLong("epoch"),
                row.getBoolean("pool_ready"));
    }
}
