package io.raincheck.notifier.callback;

import io.raincheck.contracts.Ids;
import io.raincheck.notifier.delivery.Reports;
import io.raincheck.platform.postgres.Sql;
import io.raincheck.platform.text.Phrase;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Acts on the events that bear on reminders, and lets the others pass. Any may come twice, or out of order. */
@Service
class Events {
    private static final int MAX_REASON = 64;
    // On a tie following wins: a needless call costs less than a reminder withheld.
    private static final String FOLLOW = """
            INSERT INTO notifier.follower VALUES (?, ?, ?)
            ON CONFLICT (openid) DO UPDATE SET following = excluded.following, changed_at = excluded.changed_at
            WHERE (excluded.changed_at, excluded.following) > (follower.changed_at, follower.following)
            """;

    private final Reports reports;
    private final JdbcClient jdbc;

    Events(Reports reports, JdbcClient jdbc) {
        this.reports = reports;
        this.jdbc = jdbc;
    }

    void accept(Event event) {
        switch (event.get("Event")) {
            case "TEMPLATESENDJOBFINISH" -> report(event, event.get("Status"));
            case "subscribe_msg_sent_event" ->
                report(event, event.get("ErrorCode").equals("0") ? "success" : event.get("ErrorStatus"));
            case "subscribe" -> follow(event, true);
            case "unsubscribe" -> follow(event, false);
            default -> {}
        }
    }

    /** Null for success; otherwise a name made from WeChat's words, as {@code USER_BLOCK} from "failed:user block". */
    static @Nullable String failure(String status) {
        if (status.equals("success")) {
            return null;
        }
        String words = status.replaceFirst("^failed:", "")
                .replaceAll("[^A-Za-z0-9]+", " ")
                .strip();
        String name = words.replace(' ', '_').toUpperCase(Locale.ROOT);
        return name.isEmpty() ? "FAILED" : name.substring(0, Math.min(name.length(), MAX_REASON));
    }

    private void report(Event event, String status) {
        // A report without an id could be about any message of the account.
        if (event.get("MsgID").matches("[1-9][0-9]{0,30}")) {
            reports.receive(event.get("MsgID"), openid(event), failure(status));
        }
    }

    private void follow(Event event, boolean following) {
        if (!event.get("CreateTime").matches("[0-9]{1,11}")) {
            throw Phrase.invalid("CreateTime", "BAD_EVENT_TIME");
        }
        Instant at = Instant.ofEpochSecond(Long.parseLong(event.get("CreateTime")));
        jdbc.sql(FOLLOW).params(openid(event), following, Sql.time(at)).update();
    }

    private static String openid(Event event) {
        return Ids.name("FromUserName", event.get("FromUserName"));
    }
}
