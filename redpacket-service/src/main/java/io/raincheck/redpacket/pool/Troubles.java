package io.raincheck.redpacket.pool;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.raincheck.contracts.round.RoundState;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** What a full Redis has done to rounds. It is kept in PostgreSQL, so that every process can tell of it. */
@Component
final class Troubles {
    private static final Logger log = LoggerFactory.getLogger(Troubles.class);

    enum Trouble {
        LOSSES_FORGOTTEN,
        POOL_TOO_LARGE
    }

    record Noted(Trouble trouble, String roundId, String title, RoundState state) {}

    private final JdbcClient jdbc;
    private final Counter forgotten;

    Troubles(JdbcClient jdbc, MeterRegistry meters) {
        this.jdbc = jdbc;
        this.forgotten = meters.counter("raincheck.losses.forgotten");
    }

    void lossesForgotten(String roundId) {
        forgotten.increment();
        if (note(roundId, Trouble.LOSSES_FORGOTTEN)) {
            log.warn("Redis is full, so round {} has forgotten losses. Raise maxmemory", roundId);
        }
    }

    void poolTooLarge(String roundId) {
        if (note(roundId, Trouble.POOL_TOO_LARGE)) {
            log.warn("The pool of round {} does not fit in Redis. Raise maxmemory", roundId);
        }
    }

    /** Those of unfinished rounds. */
    List<Noted> current() {
        return jdbc.sql("""
                SELECT trouble, id, round ->> 'title', state
                FROM redpacket.round_troubles JOIN redpacket.rounds ON id = round_id
                WHERE state NOT IN ('SETTLED', 'CANCELLED') AND NOT (trouble = 'POOL_TOO_LARGE' AND pool_ready)
                ORDER BY id, trouble
                """)
                .query((row, i) -> new Noted(
                        Trouble.valueOf(row.getString(1)),
                        row.getString(2),
                        row.getString(3),
                        RoundState.valueOf(row.getString(4))))
                .list();
    }

    void over(String roundId, Trouble... troubles) {
        for (Trouble trouble : troubles) {
            jdbc.sql("DELETE FROM redpacket.round_troubles WHERE round_id = ? AND trouble = ?")
                    .params(roundId, trouble.name())
                    .update();
        }
    }

    private boolean note(String roundId, Trouble trouble) {
        return jdbc.sql("INSERT INTO redpacket.round_troubles VALUES (?, ?) ON CONFLICT DO NOTHING")
                        .params(roundId, trouble.name())
                        .update()
                == 1;
    }
}
