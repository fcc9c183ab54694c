package io.raincheck.redpacket.grab;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.platform.kafka.Received;
import io.raincheck.platform.postgres.IndexedTransactions;
import io.raincheck.platform.postgres.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The requests that wait for their round's pool. They keep their broker time, and settlement waits for them. */
@Component
public final class WaitingRequests {
    private static final Duration TAKEN_FOR = Duration.ofSeconds(5);
    private static final int REQUESTS_PER_TAKE = 2000;
    private static final int ROWS_PER_ROUND = 100;

    /** One index probe for each round that has any, however many wait for a pool that does not fit. */
    private static final String ROUNDS = """
            WITH RECURSIVE waiting (round_id) AS (
                SELECT min(round_id) FROM redpacket.waiting_requests
                UNION ALL
                SELECT (SELECT min(round_id) FROM redpacket.waiting_requests WHERE round_id > waiting.round_id)
                FROM waiting WHERE round_id IS NOT NULL)
            """;

    record Taken(List<Long> ids, List<Received<GrabRequest>> requests) {}

    record Oldest(String roundId, String title, Instant setAsideAt) {}

    private final JdbcClient jdbc;
    private final IndexedTransactions indexed;
    private final Clock clock;
    private final Counter setAside;

    WaitingRequests(JdbcClient jdbc, IndexedTransactions indexed, Clock clock, MeterRegistry meters) {
        this.jdbc = jdbc;
        this.indexed = indexed;
        this.clock = clock;
        this.setAside = meters.counter("raincheck.grabs.set.aside");
    }

    void add(List<Received<GrabRequest>> requests) {
        requests.stream()
                .collect(Collectors.groupingBy(received -> received.value().roundId()))
                .forEach((roundId, share) -> jdbc.sql("""
                        INSERT INTO redpacket.waiting_requests (round_id, size, user_ids, request_ids, appended_at_ms, set_aside_at)
                        VALUES (?, ?, ?::text[], ?::text[], ?, ?)
                        """)
                        .params(roundId, share.size())
                        .param(Sql.column(share, received -> received.value().userId()))
                        .param(Sql.column(share, received -> received.value().requestId()))
                        .param(share.stream()
                                .mapToLong(received -> received.appendedAt().toEpochMilli())
                                .toArray())
                        .param(Sql.time(clock.instant()))
                        .update());
        setAside.increment(requests.size());
    }

    /** Takes about a batch of those that can be answered now: the oldest of each round, and the rounds in turn. */
    Taken take() {
        var taken = new Taken(new ArrayList<>(), new ArrayList<>());
        Instant now = clock.instant();
        return indexed.run(() -> {
            jdbc.sql(ROUNDS + """
                    , due AS (
                        SELECT oldest.*, row_number() OVER (PARTITION BY r.id ORDER BY oldest.id) AS turn
                        FROM waiting JOIN redpacket.rounds r ON r.id = waiting.round_id
                        CROSS JOIN LATERAL (
                            SELECT id, size FROM redpacket.waiting_requests
                            WHERE round_id = r.id AND taken_until <= :now ORDER BY round_id, id LIMIT :rows) oldest
                        WHERE r.pool_ready OR r.state IN ('SETTLED', 'CANCELLED'))
                    , chosen AS (SELECT id, sum(size) OVER (ORDER BY turn, id) - size AS before FROM due)
                    , taken AS (
                        UPDATE redpacket.waiting_requests SET taken_until = :until
                        WHERE id = ANY (ARRAY(SELECT id FROM chosen WHERE before < :requests)) AND taken_until <= :now
                        RETURNING *)
                    SELECT * FROM taken ORDER BY id
                    """)
                    .param("now", Sql.time(now))
                    .param("until", Sql.time(now.plus(TAKEN_FOR)))
                    .param("rows", ROWS_PER_ROUND)
                    .param("requests", REQUESTS_PER_TAKE)
                    .query(row -> {
                        read(row, taken);
                    });
            return taken;
        });
    }

    /** Only once each of them is announced, or set aside anew. */
    void remove(Taken taken) {
        indexed.run(() -> jdbc.sql("DELETE FROM redpacket.waiting_requests WHERE id = ANY (?)")
                .param(taken.ids().stream().mapToLong(Long::longValue).toArray())
                .update());
    }

    public boolean any(String roundId) {
        return jdbc.sql("SELECT EXISTS (SELECT FROM redpacket.waiting_requests WHERE round_id = ?)")
                .param(roundId)
                .query(Boolean.class)
                .single();
    }

    List<Oldest> oldestOfEachRound() {
        return indexed.run(() -> jdbc.sql(ROUNDS + """
                SELECT r.id, r.round ->> 'title', oldest.set_aside_at
                FROM waiting JOIN redpacket.rounds r ON r.id = waiting.round_id
                CROSS JOIN LATERAL (
                    SELECT set_aside_at FROM redpacket.waiting_requests WHERE round_id = r.id
                    ORDER BY round_id, id LIMIT 1) oldest
                """)
                .query((row, i) -> new Oldest(row.getString(1), row.getString(2), Sql.instant(row, "set_aside_at")))
                .list());
    }

    private static void read(ResultSet row, Taken into) throws SQLException {
        into.ids().add(row.getLong("id"));
        String roundId = row.getString("round_id");
        var userIds = (String[]) row.getArray("user_ids").getArray();
        var requestIds = (String[]) row.getArray("request_ids").getArray();
        var times = (Long[]) row.getArray("appended_at_ms").getArray();
        for (int i = 0; i < times.length; i++) {
            into.requests()
                    .add(new Received<>(
                            new GrabRequest(roundId, userIds[i], requestIds[i]), Instant.ofEpochMilli(times[i])));
        }
    }
}
