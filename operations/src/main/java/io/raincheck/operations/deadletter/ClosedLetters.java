package io.raincheck.operations.deadletter;

import java.util.Collection;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Remembers the letters that were redriven or discarded, since Kafka cannot take one record out of a topic. */
@Component
final class ClosedLetters {
    enum How {
        REDRIVEN,
        DISCARDED
    }

    private static final String CLOSE = """
            INSERT INTO platform.closed_dead_letters (id, how) SELECT unnest(:ids), :how ON CONFLICT DO NOTHING
            """;

    private final JdbcClient jdbc;

    ClosedLetters(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    void close(Collection<DeadLetter> letters, How how) {
        jdbc.sql(CLOSE).param("ids", ids(letters)).param("how", how.name()).update();
    }

    Set<String> among(Collection<DeadLetter> letters) {
        return jdbc.sql("SELECT id FROM platform.closed_dead_letters WHERE id = ANY(:ids)")
                .param("ids", ids(letters))
                .query((row, n) -> row.getString(1))
                .set();
    }

    private static String[] ids(Collection<DeadLetter> letters) {
        return letters.stream().map(DeadLetter::id).toArray(String[]::new);
    }
}
