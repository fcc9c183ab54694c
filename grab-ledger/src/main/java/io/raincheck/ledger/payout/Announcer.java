package io.raincheck.ledger.payout;

import io.raincheck.contracts.Topics;
import io.raincheck.contracts.payout.PayoutStatus;
import io.raincheck.platform.kafka.Publisher;
import io.raincheck.platform.postgres.IndexedTransactions;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Publishes the outbox on {@code payout.status}: in order, and at least once. */
@Component
final class Announcer {
    private static final int BATCH = 2_000;

    private static final String TAKE = """
            WITH taken AS (
                DELETE FROM ledger.payout_changes
                WHERE id = ANY (ARRAY(SELECT id FROM ledger.payout_changes ORDER BY id LIMIT ?))
                RETURNING *)
            SELECT payout_id, round_id, user_id, packet, prize_id, kind, amount, sku, attempts, won_at,
                   c.state, c.reason, c.changed_at
            FROM taken c
            CROSS JOIN LATERAL (
                SELECT round_id, user_id, packet, prize_id, kind, amount, sku, attempts, won_at
                FROM ledger.payouts WHERE payout_id = c.payout_id LIMIT 1) p
            ORDER BY c.id
            """;

    private final JdbcClient jdbc;
    private final IndexedTransactions transactions;
    private final Publisher publisher;
    private final Topics topics;

    Announcer(JdbcClient jdbc, IndexedTransactions transactions, Publisher publisher, Topics topics) {
        this.jdbc = jdbc;
        this.transactions = transactions;
        this.publisher = publisher;
        this.topics = topics;
    }

    /** Returns whether more may be waiting. */
    boolean pass() {
        int published = transactions.runAlone("payout-announce", () -> {
            List<PayoutStatus> changes = jdbc.sql(TAKE).param(BATCH).query(Payout::read).list().stream()
                    .map(p -> new PayoutStatus(
                            p.payoutId(), p.roundId(), p.userId(), p.packet(), p.state(), p.reason(), p.changedAt()))
                    .toList();
            publisher.publish(topics.payoutStatus(), changes);
            return changes.size();
        });
        return published == BATCH;
    }
}
