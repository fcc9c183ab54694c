package io.raincheck.platform.postgres;

import java.util.Objects;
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

    private final TransactionTemplate transactions;
    private final JdbcClient jdbc;

    IndexedTransactions(TransactionTemplate transactions, JdbcClient jdbc) {
        this.transactions = transactions;
        this.jdbc = jdbc;
    }

    public <T> T run(Supplier<T> work) {
        return Objects.requireNonNull(transactions.execute(transaction -> {
            jdbc.sql(PIN).query(row -> {});
            return work.get();
        }));
    }
}
