package io.raincheck.ledger.payout;

import io.raincheck.platform.postgres.IndexedTransactions;
import io.raincheck.platform.postgres.Sql;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Every change of a payout's state. Each goes into the outbox in the same statement. */
@Component
final class PayoutQueue {
    private static final String CLAIM = """
            UPDATE ledger.payouts SET attempts = attempts + 1, due_at = :giveUpAt
            WHERE payout_id = ANY (ARRAY(
                SELECT payout_id FROM ledger.payouts
                WHERE due_at <= :now AND round_id || '/' || prize_id <> ALL (:skipped)
                ORDER BY due_at LIMIT :limit FOR UPDATE SKIP LOCKED))
            RETURNING *
            """;

    // Word that money moved holds however late it comes. Other replies count only from the newest attempt.
    private static final String RECORD = """
            WITH recorded AS (
                UPDATE ledger.payouts p
                SET state = a.state, reason = a.reason, due_at = a.due_at::timestamptz,
                    changed_at = CASE WHEN a.state = p.state THEN p.changed_at ELSE :now END
                FROM unnest(:ids, :attempts, :before, :states, :reasons, :dueAts)
                     AS a (payout_id, attempt, before, state, reason, due_at)
                WHERE p.payout_id = a.payout_id AND p.state <> 'PAID'
                  AND (a.state = 'PAID' OR p.attempts = a.attempt)
                RETURNING p.payout_id, p.state, p.reason, a.before)
            INSERT INTO ledger.payout_changes (payout_id, state, reason, changed_at)
            SELECT payout_id, state, reason, :now FROM recorded WHERE state <> before
            """;

    private static final String RETRY = """
            WITH retried AS (
                UPDATE ledger.payouts SET state = 'OWED', reason = NULL, due_at = :now, changed_at = :now
                WHERE state = 'REJECTED' AND round_id = :roundId AND packet BETWEEN :first AND :last
                RETURNING payout_id),
            noted AS (INSERT INTO ledger.payout_retries SELECT payout_id, :actor, :now FROM retried)
            INSERT INTO ledger.payout_changes (payout_id, state, changed_at) SELECT payout_id, 'OWED', :now FROM retried
            """;

    private final JdbcClient jdbc;
    private final IndexedTransactions transactions;
    private final Clock clock;

    PayoutQueue(JdbcClient jdbc, IndexedTransactions transactions, Clock clock) {
        this.jdbc = jdbc;
        this.transactions = transactions;
        this.clock = clock;
    }

    /**
     * Takes the payouts that have been due longest, but none of the skipped {@link Payout#prize prizes}. Unless an
     * attempt is recorded, they are due again after the lease.
     */
    List<Payout> claim(int limit, Duration lease, Set<String> skipped) {
        Instant now = clock.instant();
        return transactions.runWithJoins(() -> jdbc.sql(CLAIM)
                .param("now", Sql.time(now))
                .param("giveUpAt", Sql.time(now.plus(lease)))
                .param("limit", limit)
                .param("skipped", skipped.toArray(String[]::new))
                .query(Payout::read)
                .list());
    }

    void record(List<Attempt> attempts) {
        Instant now = clock.instant();
        transactions.runWithJoins(() -> jdbc.sql(RECORD)
                .param("now", Sql.time(now))
                .param("ids", Sql.column(attempts, attempt -> attempt.payout().payoutId()))
                .param(
                        "attempts",
                        attempts.stream()
                                .mapToInt(attempt -> attempt.payout().attempts())
                                .toArray())
                .param(
                        "before",
                        Sql.column(attempts, attempt -> attempt.payout().state()))
                .param("states", Sql.column(attempts, Attempt::state))
                .param("reasons", Sql.column(attempts, Attempt::reason))
                .param("dueAts", Sql.column(attempts, attempt -> attempt.dueAt(now, ThreadLocalRandom.current())))
                .update());
    }

    /** Makes the rejected payouts among a round's packets owed again, under the same ids. Returns how many. */
    int retry(String roundId, int firstPacket, int lastPacket, String actor) {
        return jdbc.sql(RETRY)
                .param("now", Sql.time(clock.instant()))
                .param("roundId", roundId)
                .param("first", firstPacket)
                .param("last", lastPacket)
                .param("actor", actor)
                .update();
    }
}
