package io.raincheck.notifier.dispatch;

import io.raincheck.notifier.channel.Outcome;
import io.raincheck.platform.postgres.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The pauses in force. They are stored, so that all notifiers keep them and any process can show them. */
@Repository
public class Pauses {
    private static final Logger log = LoggerFactory.getLogger(Pauses.class);
    private static final Duration FIRST_PROBE = Duration.ofSeconds(1);
    private static final Duration LONGEST_DELAY = Duration.ofMinutes(5);
    // Probes come after 1, 2 and 4 seconds, and then every 8.
    private static final String TAKE_PROBE = """
            UPDATE notifier.pause
            SET probes = probes + 1, probe_at = :now::timestamptz + (2 << least(probes, 2)) * interval '1 second'
            WHERE scope = :scope AND probe_at <= :now
            """;

    private final JdbcClient jdbc;

    Pauses(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** By scope. */
    public Map<String, Pause> inForce() {
        var pauses = new TreeMap<String, Pause>();
        jdbc.sql("SELECT * FROM notifier.pause").query(row -> {
            pauses.put(
                    row.getString("scope"),
                    new Pause(
                            row.getString("scope"),
                            row.getString("reason"),
                            row.getString("detail"),
                            Sql.instant(row, "since"),
                            Sql.instant(row, "probe_at")));
        });
        return pauses;
    }

    void impose(String scope, Outcome cause, Instant now) {
        int added = jdbc.sql("INSERT INTO notifier.pause VALUES (?, ?, ?, ?, 0, ?) ON CONFLICT DO NOTHING")
                .params(scope, cause.reason(), cause.describe(), Sql.time(now), Sql.time(now.plus(FIRST_PROBE)))
                .update();
        if (added > 0) {
            log.warn("{} paused: {} ({})", name(scope), cause.reason(), cause.describe());
        }
        explain(scope, cause, now);
    }

    /** Gives a pause, if there is one, its newest cause, and waits as long as that asks. */
    void explain(String scope, Outcome cause, Instant now) {
        Instant notBefore = now.plus(Collections.min(List.of(cause.delay(), LONGEST_DELAY)));
        jdbc.sql("UPDATE notifier.pause SET reason = ?, detail = ?, probe_at = greatest(probe_at, ?) WHERE scope = ?")
                .params(cause.reason(), cause.describe(), Sql.time(notBefore), scope)
                .update();
    }

    /** True for the one notifier that is to probe now. */
    boolean takeProbe(Pause pause, Instant now) {
        return !now.isBefore(pause.probeAt())
                && jdbc.sql(TAKE_PROBE)
                                .param("now", Sql.time(now))
                                .param("scope", pause.scope())
                                .update()
                        > 0;
    }

    void lift(String scope) {
        if (jdbc.sql("DELETE FROM notifier.pause WHERE scope = ?").param(scope).update() > 0) {
            log.info("{} no longer paused", name(scope));
        }
    }

    private static String name(String scope) {
        return scope.equals(Pause.CHANNEL) ? "Reminders are" : "The reminders of sale " + scope + " are";
    }
}
