package io.raincheck.ledger.export;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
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
        OffsetDateTime paidAt = row.getObject("paid_at", OffsetDateTime.class);
        return new Line(
                row.getInt("packet"),
                row.getString("user_id"),
                row.getString("request_id"),
                row.getString("prize_id"),
                row.getString("kind"),
                row.getLong("amount"),
                row.getString("sku"),
                row.getObject("won_at", OffsetDateTime.class).toInstant(),
                row.getString("payout_id"),
                row.getString("state"),
                paidAt == null ? null : paidAt.toInstant(),
                row.getString("reason"));
    }
}
