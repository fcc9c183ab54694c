package io.raincheck.ledger.export;

import io.raincheck.platform.postgres.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A win with its payout, which a very new win does not have yet. */
record Line(
        int packet,
        String userId,
        String requestId,
        String prizeId,
        String kind,
        long amount,
        @Nullable String sku,
        Instant wonAt,
        @Nullable String payoutId,
        String state,
        @Nullable Instant paidAt,
        @Nullable String reason) {

    static Line read(ResultSet row, int number) throws SQLException {
        return new Line(
                row.getInt("packet"),
                row.getString("user_id"),
                row.getString("request_id"),
                row.getString("prize_id"),
                row.getString("kind"),
                row.getLong("amount"),
                row.getString("sku"),
                Sql.instant(row, "won_at"),
                row.getString("payout_id"),
                row.getString("state"),
                Sql.instantOrNull(row, "paid_at"),
                row.getString("reason"));
    }
}
