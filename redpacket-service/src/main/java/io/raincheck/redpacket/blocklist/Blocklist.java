package io.raincheck.redpacket.blocklist;

import io.raincheck.platform.postgres.Sql;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The users whom no round admits. What they won before stays theirs. */
@Component
public final class Blocklist {
    record Blocked(String userId, Instant blockedAt, String key) {}

    record Entry(long id, String userId, String action, String key, Instant at) {}

    private final JdbcClient jdbc;
    private final BlocklistFilter filter;
    private final Clock clock;

    Blocklist(JdbcClient jdbc, BlocklistFilter filter, Clock clock) {
        this.filter = filter;
        this.jdbc = jdbc;
        this.clock = clock;
    }

    /** Those of the users who are blocked. */
    public Set<String> among(Collection<String> userIds) {
        String[] suspects =
                userIds.stream().filter(filter.suspects()).distinct().toArray(String[]::new);
        if (suspects.length == 0) {
            return Set.of();
        }
        return jdbc.sql("SELECT user_id FROM redpacket.blocked_users WHERE user_id = ANY (?::text[])")
                .param(suspects)
                .query((row, i) -> row.getString(1))
                .set();
    }

    public void block(String userId, String key) {
        change("""
                WITH changed AS (
                    INSERT INTO redpacket.blocked_users (user_id, blocked_at, actor) VALUES (:user, :now, :key)
                    ON CONFLICT DO NOTHING RETURNING user_id)
                INSERT INTO redpacket.blocklist_changes (user_id, action, actor, changed_at)
                SELECT user_id, 'block', :key, :now FROM changed
                """, userId, key);
    }

    public void unblock(String userId, String key) {
        change("""
                WITH changed AS (DELETE FROM redpacket.blocked_users WHERE user_id = :user RETURNING user_id)
                INSERT INTO redpacket.blocklist_changes (user_id, action, actor, changed_at)
                SELECT user_id, 'unblock', :key, :now FROM changed
                """, userId, key);
    }

    private void change(String sql, String userId, String key) {
        jdbc.sql(sql)
                .param("user", userId)
                .param("key", key)
                .param("now", Sql.time(clock.instant()))
                .update();
    }

    List<Blocked> page(String afterUser, int limit) {
        return jdbc.sql(
                        "SELECT user_id, blocked_at, actor FROM redpacket.blocked_users WHERE user_id > ? ORDER BY user_id LIMIT ?")
                .params(afterUser, limit)
                .query((row, i) -> new Blocked(row.getString(1), Sql.instant(row, "blocked_at"), row.getString(3)))
                .list();
    }

    List<Entry> history(String userId, long afterId, int limit) {
        return jdbc.sql(
                        "SELECT id, action, actor, changed_at FROM redpacket.blocklist_changes WHERE user_id = ? AND id > ? ORDER BY id LIMIT ?")
                .params(userId, afterId, limit)
                .query((row, i) -> new Entry(
                        row.getLong(1), userId, row.getString(2), row.getString(3), Sql.instant(row, "changed_at")))
                .list();
    }
}
