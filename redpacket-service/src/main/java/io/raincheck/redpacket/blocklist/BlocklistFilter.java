package io.raincheck.redpacket.blocklist;

import io.raincheck.platform.postgres.IndexedTransactions;
import io.raincheck.redpacket.filter.BloomFilter;
import java.util.List;
import java.util.function.Predicate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** This process's copy of the blocklist, at a few bytes a user. It tells who is certainly not blocked. */
@Component
public final class BlocklistFilter {
    private static final int PAGE = 10_000;
    private static final int LEAST_CAPACITY = 10_000;

    /** @param room how many more users it can take before it must be made anew */
    private record Copy(BloomFilter users, long version, long room) {}

    private record Row(long version, String userId) {}

    private final JdbcClient jdbc;
    private final IndexedTransactions indexed;
    private volatile Copy copy = new Copy(new BloomFilter(0), -1, -1);

    BlocklistFilter(JdbcClient jdbc, IndexedTransactions indexed) {
        this.jdbc = jdbc;
        this.indexed = indexed;
    }

    /** Who may be blocked now. While the copy is out of date that is everybody, so a block holds at once. */
    Predicate<String> suspects() {
        Copy known = copy;
        return known.version() == version() ? userId -> known.users().mayHold(userId.hashCode()) : userId -> true;
    }

    /** Brings the copy up to date. An unblocked user stays in it, and costs a look-up. */
    public synchronized void refresh() {
        long version = version();
        Copy from = copy;
        if (from.room() < 0 || version < from.version()) {
            long capacity = LEAST_CAPACITY
                    + 2
                            * jdbc.sql("SELECT count(*) FROM redpacket.blocked_users")
                                    .query(Long.class)
                                    .single();
            from = new Copy(new BloomFilter(capacity), -1, capacity);
        }
        if (from.version() == version) {
            return;
        }
        long room = from.room();
        for (List<Row> page = after(new Row(from.version() + 1, ""));
                !page.isEmpty();
                page = after(page.get(page.size() - 1))) {
            for (Row row : page) {
                from.users().add(row.userId().hashCode());
            }
            room -= page.size();
        }
        copy = new Copy(from.users(), version, room);
    }

    private List<Row> after(Row last) {
        return indexed.run(() -> jdbc.sql("""
                SELECT version, user_id FROM redpacket.blocked_users WHERE (version, user_id) > (?, ?)
                ORDER BY version, user_id LIMIT ?
                """)
                .params(last.version(), last.userId(), PAGE)
                .query((row, i) -> new Row(row.getLong(1), row.getString(2)))
                .list());
    }

    private long version() {
        return jdbc.sql("SELECT version FROM redpacket.blocklist_version")
                .query(Long.class)
                .single();
    }
}
