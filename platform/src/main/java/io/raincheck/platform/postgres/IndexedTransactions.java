package io.raincheck.platform.postgres;

import java.util.Objects;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Runs transactions whose queries walk an index whatever the statistics say. A table that goes from empty to a million
 * rows in seconds would otherwise be scanned or sorted whole for each batch.
 */
@Component
public final class IndexedTransactions {
    private static final String PIN = """
            SELECT set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
                   set_config('enable_sort', 'off', true)
            """;
    private static final String PIN_WITH_JOINS = PIN + """
            , set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true),
            set_config('plan_cache_mode', 'force_custom_plan', true)
            """;

    private final TransactionTemplate transactions;
    private final JdbcClient jdbc;

    IndexedTransactions(TransactionTemplate transactions, JdbcClient jdbc) {
        this.transactions = transactions;
        this.jdbc = jdbc;
    }

    public <T> T run(Supplier<T> work) {
        return pinned(PIN, work);
    }

    /** As {@link #run}, and joins too go by index, under a plan that is made afresh for each statement. */
    public <T> T runWithJoins(Supplier<T> work) {
        return pinned(PIN_WITH_JOINS, work);
    }

    /**
     * As {@link #runWithJoins}, in one process at a time. Returns how many rows the work handled, or 0 while another
     * process does the work of that name.
     */
    public int runAlone(String name, IntSupplier work) {
        return runWithJoins(() -> tryLock(name) ? work.getAsInt() : 0);
    }

    private boolean tryLock(String name) {
        return jdbc.sql("SELECT pg_try_advisory_xact_lock(hashtextextended('alone:' || ?, 0))")
                .param(name)
                .query(Boolean.class)
                .single();
    }

    private <T> T pinned(String pin, Supplier<T> work) {
        return Objects.requireNonNull(transactions.execute(transaction -> {
            jdbc.sql(pin).query(row -> {});
            return work.get();
        }));
    }
}
