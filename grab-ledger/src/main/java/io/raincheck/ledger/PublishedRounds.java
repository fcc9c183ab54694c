package io.raincheck.ledger;

import io.raincheck.contracts.Json;
import io.raincheck.contracts.round.Round;
import io.raincheck.platform.web.ApiException;
import java.util.Collection;
import java.util.List;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The rounds as the red-packet service publishes them. */
@Component
public final class PublishedRounds {
    private static final RowMapper<Round> ROUND = (row, n) -> Json.MAPPER.readValue(row.getString(1), Round.class);

    private final JdbcClient jdbc;

    PublishedRounds(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Returns the round, or throws the API's 404. */
    public Round get(String roundId) {
        return jdbc.sql("SELECT round FROM redpacket.rounds_view WHERE round_id = ?")
                .param(roundId)
                .query(ROUND)
                .optional()
                .orElseThrow(() -> ApiException.notFound("ROUND_NOT_FOUND", roundId));
    }

    /** Those of the rounds that exist, are not cancelled and have no final statistics. */
    public List<Round> withoutFinalStats(Collection<String> roundIds) {
        return jdbc.sql("""
                        SELECT round FROM redpacket.rounds_view r
                        WHERE round_id = ANY (?) AND state <> 'CANCELLED'
                          AND NOT EXISTS (SELECT FROM ledger.stats WHERE round_id = r.round_id AND final)
                        """).param(roundIds.toArray(String[]::new)).query(ROUND).list();
    }

    public List<Round> settledAmong(Collection<String> roundIds) {
        return jdbc.sql("SELECT round FROM redpacket.rounds_view WHERE round_id = ANY (?) AND state = 'SETTLED'")
                .param(roundIds.toArray(String[]::new))
                .query(ROUND)
                .list();
    }

    public List<Round> all() {
        return jdbc.sql("SELECT round FROM redpacket.rounds_view ORDER BY starts_at, round_id")
                .query(ROUND)
                .list();
    }
}
