package io.raincheck.reminders;

import io.raincheck.platform.postgres.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a message may say about a sale, and where a tap on it leads. */
public record SaleFacts(
        String saleId,
        String title,
        Instant startsAt,
        @Nullable String url,
        @Nullable String page) {
    /** Reads a row of {@code reminder.sale_view} or {@code reminder.stage_view}. */
    public static SaleFacts read(ResultSet row) throws SQLException {
        return new SaleFacts(
                row.getString("sale_id"),
                row.getString("title"),
                Sql.instant(row, "starts_at"),
                row.getString("url"),
                row.getString("page"));
    }
}
