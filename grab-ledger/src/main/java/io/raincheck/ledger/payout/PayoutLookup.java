package io.raincheck.ledger.payout;

import io.raincheck.contracts.payout.PayoutState;
import io.raincheck.platform.web.Page;
import io.raincheck.platform.web.PageRequest;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Reads payouts for people. */
@Component
final class PayoutLookup {
    private static final String LIST = """
            SELECT * FROM ledger.payouts
            WHERE (round_id, packet) > (:afterRound, :afterPacket)
              AND (:roundId::text IS NULL OR round_id = :roundId AND packet > :afterPacket)
              AND (:userId::text IS NULL OR user_id = :userId)
              AND (:state::text IS NULL OR state = :state)
            ORDER BY round_id, packet LIMIT :limit
            """;

    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;

    PayoutLookup(JdbcClient jdbc, TransactionTemplate transactions) {
        this.jdbc = jdbc;
        this.transactions = transactions;
    }

    Optional<Payout> find(String payoutId) {
        return jdbc.sql("SELECT * FROM ledger.payouts WHERE payout_id = ?")
                .param(payoutId)
                .query(Payout::read)
                .optional();
    }

    /** In order of round and packet. A filter that is null lets all through. */
    Page<Payout> list(
            @Nullable String roundId, @Nullable String userId, @Nullable PayoutState state, PageRequest page) {
        String after = page.after().isEmpty() ? Objects.toString(roundId, "") + "/0" : page.after();
        if (!after.matches("[\\w-]*/[0-9]{1,9}")) {
            throw PageRequest.badCursor();
        }
        int slash = after.indexOf('/');
        List<Payout> rows = transactions.execute(status -> {
            // Which index serves depends on which filters are set.
            jdbc.sql("SET LOCAL plan_cache_mode = force_custom_plan").update();
            return jdbc.sql(LIST)
                    .param("afterRound", after.substring(0, slash))
                    .param("afterPacket", Integer.parseInt(after.substring(slash + 1)))
                    .param("roundId", roundId)
                    .param("userId", userId)
                    .param("state", state == null ? null : state.name())
                    .param("limit", page.fetch())
                    .query(Payout::read)
                    .list();
        });
        return page.of(
                Objects.requireNonNull(rows),
                payout -> payout.roundId() + "/" + payout.packet().number());
    }
}
