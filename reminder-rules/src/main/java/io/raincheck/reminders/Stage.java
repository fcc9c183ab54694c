package io.raincheck.reminders;

import io.raincheck.platform.postgres.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One wave of reminders under one version of a sale's schedule: a row of {@code reminder.stage_view}.
 *
 * @param joinBy it is for those who subscribed before this
 * @param armed false if it was scheduled too late to be for anyone
 * @param withdrawn why it must no longer be sent, if so
 */
public record Stage(
        long id,
        SaleFacts sale,
        int number,
        Instant dueAt,
        Instant expiresAt,
        Instant joinBy,
        boolean armed,
        @Nullable String withdrawn) {
    public static final String SALE_MOVED = "SALE_MOVED";

    public static Stage read(ResultSet row) throws SQLException {
        return new Stage(
                row.getLong("id"),
                SaleFacts.read(row),
                row.getInt("number"),
                Sql.instant(row, "due_at"),
                Sql.instant(row, "expires_at"),
                Sql.instant(row, "join_by"),
                row.getBoolean("armed"),
                row.getString("withdrawn"));
    }

    public String saleId() {
        return sale.saleId();
    }

    public boolean isFor(Instant subscribedAt) {
        return armed && subscribedAt.isBefore(joinBy);
    }

    public boolean isDue(Instant now) {
        return !now.isBefore(dueAt);
    }

    /** True once nothing more of it may be sent. */
    public boolean isOver(Instant now) {
        return !armed || withdrawn != null || !now.isBefore(expiresAt);
    }
}
