package io.raincheck.ledger;

import java.util.Objects;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Runs a transaction whose statements must walk an index. A table grows from nothing to a million rows within one
 * round, faster than its statistics, and a plan made for the empty table would read all of it for each batch.
 */
@Component
public final class IndexedWork {
    private static final String PIN_PLANS = """
            SET LOCAL enable_seqscan = off;
            SET LOCAL enable_bitmapscan = off;
            SET LOCAL enable_sort = off;
            SET LOCAL enable_hashjoin = off;
            SET LOCAL enable_mergejoin = off;
            SET LOCAL plan_cache_mode = force_custom_plan
            """;

    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;

    IndexedWork(JdbcClient jdbc, TransactionTemplate transactions) {
        this.jdbc = jdbc;
        this.transactions = transactions;
    }

    public <T> T run(Supplier<T> work) {
        return Objects.requireNonNull(transactions.execute(status -> {
            jdbc.sql(PIN_PLANS).update();
            return work.get();
        }));
    }

    /** Runs the work and returns how many rows it handled, or 0 while another process does the work of that name. */
    public int runAlone(String name, Supplier<Integer> work) {
        return run(() -> jdbc.sql("SELECT pg_try_advisory_xact_lock(hashtext('ledger'), hashtext(?))")
                        .param(name)
                        .query(Boolean.class)
                        .single()
                ? work.get()
                : 0);
    }
}
