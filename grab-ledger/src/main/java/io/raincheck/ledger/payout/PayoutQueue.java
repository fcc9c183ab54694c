package io.raincheck.ledger.payout;

import io.micrometer.core.instrument.MeterRegistry;
import io.raincheck.contracts.payout.PayoutState;
import io.raincheck.platform.dispatch.CallQueue;
import io.raincheck.platform.dispatch.EndedCall;
import io.raincheck.platform.dispatch.Pause;
import io.raincheck.platform.postgres.IndexedTransactions;
import io.raincheck.platform.postgres.Sql;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Every change of a payout's state. Each goes into the outbox in the same statement. */
@Component
record PayoutQueue(
        JdbcClient jdbc, IndexedTransactions transactions, WalletSettings settings, MeterRegistry meters, Clock clock)
        implements CallQueue<Payout, PayoutOutcome> {
    private static final Duration LEASE_BEYOND_TIMEOUT = Duration.ofSeconds(2);

    private static final String CLAIM = """
            UPDATE ledger.payouts SET attempts = attempts + 1, due_at = :giveUpAt
            WHERE payout_id = ANY (ARRAY(
                SELECT payout_id FROM ledger.payouts
                WHERE due_at <= :now AND :scope IN ('', round_id || '/' || prize_id)
                      AND round_id || '/' || prize_id <> ALL (:skipped)
                ORDER BY due_at LIMIT :limit FOR UPDATE SKIP LOCKED))
            RETURNING *
            """;

    private static final String WAITING = """
            SELECT 1 FROM ledger.payouts WHERE due_at IS NOT NULL AND ? IN ('', round_id || '/' || prize_id)
            ORDER BY due_at LIMIT 1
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

    /** The payouts of one prize or, with the channel's scope, of all prizes but the skipped ones. */
    private record Prizes(PayoutQueue queue, String scope, Set<String> skipped) implements Lane<Payout> {
        @Override
        public Claimed<Payout> claim(int limit) {
            List<Payout> due = queue.claim(this, limit);
            return new Claimed<>(due, due.size());
        }
    }

    /** A paused prize has a lane of its own, for its probes. */
    @Override
    public List<Lane<Payout>> lanes(Set<String> pausedScopes) {
        return Stream.concat(Stream.of(Pause.CHANNEL), pausedScopes.stream())
                .distinct()
                .<Lane<Payout>>map(
                        scope -> new Prizes(this, scope, scope.equals(Pause.CHANNEL) ? pausedScopes : Set.of()))
                .toList();
    }

    @Override
    public boolean hasWaiting(String scope) {
        return transactions.runWithJoins(() ->
                jdbc.sql(WAITING).param(scope).query(Integer.class).optional().isPresent());
    }

    /** Takes the payouts that have been due longest. Unless a call is recorded, they are due again after the lease. */
    private List<Payout> claim(Prizes prizes, int limit) {
        Instant now = clock.instant();
        return transactions.runWithJoins(() -> jdbc.sql(CLAIM)
                .param("now", Sql.time(now))
                .param("giveUpAt", Sql.time(now.plus(settings.timeout()).plus(LEASE_BEYOND_TIMEOUT)))
                .param("limit", limit)
                .param("scope", prizes.scope())
                .param("skipped", prizes.skipped().toArray(String[]::new))
                .query(Payout::read)
                .list());
    }

    @Override
    public void record(List<EndedCall<Payout, PayoutOutcome>> calls) {
        Instant now = clock.instant();
        List<Payout> payouts = calls.stream().map(EndedCall::call).toList();
        transactions.runWithJoins(() -> jdbc.sql(RECORD)
                .param("now", Sql.time(now))
                .param("ids", Sql.column(payouts, Payout::payoutId))
                .param("attempts", payouts.stream().mapToInt(Payout::attempts).toArray())
                .param("before", Sql.column(payouts, Payout::state))
                .param("states", Sql.column(calls, PayoutQueue::stateAfter))
                .param("reasons", Sql.column(calls, ended -> ended.outcome().reason()))
                .param("dueAts", Sql.column(calls, ended -> nextCallAt(ended, now)))
                .update());
        for (var ended : calls) {
            String result = ended.outcome().verdict().map(Enum::name).orElse("FAILED");
            meters.counter("raincheck.wallet.calls", "result", result).increment();
        }
    }

    private static PayoutState stateAfter(EndedCall<Payout, PayoutOutcome> ended) {
        return ended.outcome().verdict().orElse(ended.call().state());
    }

    private static @Nullable Instant nextCallAt(EndedCall<Payout, PayoutOutcome> ended, Instant now) {
        return ended.outcome().nextCallAt(ended.call().attempts(), now, ThreadLocalRandom.current());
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
