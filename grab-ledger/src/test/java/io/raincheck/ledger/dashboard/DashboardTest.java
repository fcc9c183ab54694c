package io.raincheck.ledger.dashboard;

import static io.raincheck.ledger.Shop.JDBC;
import static io.raincheck.ledger.Shop.VIEWER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.round.RoundStats;
import io.raincheck.contracts.round.TimelinePoint;
import io.raincheck.ledger.Shop;
import io.raincheck.platform.kafka.Received;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.JsonNode;

class DashboardTest {
    @Test
    void amountsTakeEachWinOnceAndReadNoOldWinAgain() {
        String id = Shop.openRound();
        String amounts = "/rounds/" + id + "/stats/amounts";
        assertThat(VIEWER.list(amounts)).isEmpty();
        Shop.grab(id, 10);
        Shop.eventually().until(() -> won(amounts) == 10);
        Shop.grab(id, 30);
        Shop.eventually().until(() -> won(amounts) == 30);
        Shop.finish(id);
        Shop.awaitPayouts(id, "PAID", 30);
        List<JsonNode> before = VIEWER.list(amounts);

        String change = "UPDATE redpacket.wins SET amount = amount + ? WHERE round_id = ?";
        JDBC.sql(change).params(5_000, id).update();
        List<JsonNode> after = VIEWER.list(amounts);
        JDBC.sql(change).params(-5_000, id).update();

        assertThat(after).isEqualTo(before);
    }

    @Test
    void payoutTotalsFollowAnyChangeOfThePayouts() {
        String id = Shop.finishedRound(30);
        String totals = """
                SELECT state, sum(count) AS count, sum(cash) AS cash
                FROM (TABLE ledger.payout_totals UNION ALL TABLE ledger.payout_total_changes) parts
                WHERE round_id = ? GROUP BY 1 HAVING sum(count) <> 0 ORDER BY 1
                """;
        String counted = """
                SELECT state, count(*)::numeric AS count, coalesce(sum(amount) FILTER (WHERE kind = 'CASH'), 0) AS cash
                FROM ledger.payouts WHERE round_id = ? GROUP BY 1 ORDER BY 1
                """;

        Shop.bean(TransactionTemplate.class).executeWithoutResult(transaction -> {
            transaction.setRollbackOnly();
            for (String change : List.of(
                    "UPDATE ledger.payouts SET state = 'REJECTED' WHERE round_id = ? AND packet % 3 = 0",
                    "UPDATE ledger.payouts SET amount = amount + 1 WHERE round_id = ?",
                    "DELETE FROM ledger.payouts WHERE round_id = ? AND packet < 9")) {
                JDBC.sql(change).param(id).update();
                assertThat(JDBC.sql(totals).param(id).query().listOfRows())
                        .isEqualTo(JDBC.sql(counted).param(id).query().listOfRows());
            }
        });

        Shop.eventually()
                .until(() -> JDBC.sql("SELECT count(*) FROM ledger.payout_total_changes WHERE round_id = ?")
                                .param(id)
                                .query(Long.class)
                                .single()
                        == 0);
        assertThat(VIEWER.list("/rounds/" + id + "/stats/payouts"))
                .extracting(total ->
                        total.get("count").asInt() + " for " + total.get("cash").asInt())
                .containsExactly("0 for 0", "0 for 0", "30 for 1000", "0 for 0");
    }

    /** As when the projection lags, and reads a forged record after the settlement and before the true one. */
    @Test
    void finalFiguresAreStoredOnlyIfTheirWinsAreTheLedgers() {
        String id = Shop.finishedRound(30);
        RoundStats exact = Shop.stats(id);
        String json = new String(Shop.TOPICS.roundStats().write(exact), UTF_8);
        StatsProjection projection = Shop.bean(StatsProjection.class);
        StoredStats stored = Shop.bean(StoredStats.class);

        Shop.bean(TransactionTemplate.class).executeWithoutResult(transaction -> {
            transaction.setRollbackOnly();
            JDBC.sql("DELETE FROM ledger.stats WHERE round_id = ?").param(id).update();
            for (String field : List.of("WON", "remaining", "winners", "amountWon", "amount")) {
                String forged = json.replaceFirst("\"" + field + "\":\\d+", "\"" + field + "\":9999");
                projection.handle(
                        List.of(new Received<>(Shop.TOPICS.roundStats().read(forged.getBytes(UTF_8)), exact.asOf())));
                assertThat(stored.find(id)).as(field).isEmpty();
            }
            projection.handle(List.of(new Received<>(exact, exact.asOf())));
            assertThat(stored.find(id)).contains(exact);
        });
    }

    @Test
    void aForgedTimeFarAheadDoesNotStretchTheTimeline() {
        String id = Shop.openRound();

        Shop.bean(StoredTimeline.class)
                .advance(List.of(new TimelinePoint(id, Instant.parse("2099-01-01T00:00:00Z"), 1, 0, 0)));

        List<JsonNode> rows = VIEWER.list("/rounds/" + id + "/stats/timeline");
        assertThat(Instant.parse(rows.get(rows.size() - 1).get("time").asString()))
                .isBefore(Instant.now());
    }

    private static long won(String route) {
        return VIEWER.list(route).stream()
                .mapToLong(bucket -> bucket.get("won").asLong())
                .sum();
    }
}
