package io.raincheck.ledger.payout;

import io.raincheck.contracts.grab.Packet;
import io.raincheck.contracts.grab.PrizeKind;
import io.raincheck.contracts.payout.PayoutState;
import io.raincheck.platform.postgres.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One win on its way to the wallet.
 *
 * @param reason why the wallet rejected it, or why the last attempt failed
 * @param changedAt when it got its state
 */
record Payout(
        String payoutId,
        String roundId,
        String userId,
        Packet packet,
        PayoutState state,
        @Nullable String reason,
        int attempts,
        Instant wonAt,
        Instant changedAt) {

    /** Names its prize among those of all rounds. */
    String prize() {
        return roundId + "/" + packet.prizeId();
    }

    static Payout read(ResultSet row, int number) throws SQLException {
        return new Payout(
                row.getString("payout_id"),
                row.getString("round_id"),
                row.getString("user_id"),
                new Packet(
                        row.getInt("packet"),
                        row.getString("prize_id"),
                        PrizeKind.valueOf(row.getString("kind")),
                        row.getLong("amount"),
                        row.getString("sku")),
                PayoutState.valueOf(row.getString("state")),
                row.getString("reason"),
                row.getInt("attempts"),
                Sql.instant(row, "won_at"),
                Sql.instant(row, "changed_at"));
    }
}
