package io.raincheck.ledger.payout;

import io.raincheck.contracts.payout.PayoutStatus;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The outbox of {@code payout.status}. */
@Component
record PayoutEvents(JdbcClient jdbc) {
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

    List<PayoutStatus> take(int limit) {
        return jdbc.sql(TAKE).param(limit).query(Payout::read).list().stream()
                .map(p -> new PayoutStatus(
                        p.payoutId(), p.roundId(), p.userId(), p.packet(), p.state(), p.reason(), p.changedAt()))
                .toList();
    }
}
