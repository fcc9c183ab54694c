package io.raincheck.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.raincheck.contracts.Json;
import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.system.harness.Installation;
import io.raincheck.system.harness.Program;
import io.raincheck.system.harness.Rains;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The commands {@code audit} and {@code stats rebuild}, beside a running system. */
@Tag("long")
class BooksTest {
    private static final String ROUND = "books";

    private static Installation shop;
    private static RoundStats stats;

    @BeforeAll
    static void playARound() {
        shop = Installation.shared();
        Rains.open(shop.api(), ROUND, 50);
        for (int request = 0; request < 300; request++) {
            shop.kafka()
                    .publish(shop.topics().grabRequests(), new GrabRequest(ROUND, "u" + request % 80, "r" + request));
        }
        shop.kafka().flush();
        stats = Rains.finish(shop.api(), ROUND);
        await().atMost(Program.PATIENCE)
                .until(() -> shop.api()
                                .list("/rounds/" + ROUND + "/payouts?state=PAID")
                                .size()
                        == 50);
    }

    @Test
    void theAuditPassesUntilAFenIsChanged() throws SQLException {
        assertThat(shop.run("audit", "--round", ROUND).awaitExit(0))
                .containsPattern("yuan +50.00 +50.00 +0.00 +50.00 ")
                .contains("The books balance.");

        addToAWin(1);
        try {
            JsonNode report = Json.MAPPER.readTree(
                    shop.run("audit", "--round", ROUND, "--json").awaitExit(1));
            assertThat(report.get("balanced").asBoolean()).isFalse();
            assertThat(report.get("differences").findValuesAsString("detail"))
                    .anyMatch(detail -> detail.startsWith("packet 7 is "));
        } finally {
            addToAWin(-1);
        }
    }

    @Test
    void aRebuildGivesIdenticalFinalFigures() {
        assertThat(shop.run("stats", "rebuild", "--round", ROUND).awaitExit(0))
                .contains("IDENTICAL  books: 300 requests, 50 wins");

        assertThat(shop.api().get("/rounds/" + ROUND + "/stats", RoundStats.class))
                .isEqualTo(stats);
    }

    private static void addToAWin(int fen) throws SQLException {
        try (var database = DriverManager.getConnection(shop.environment().get("RAINCHECK_POSTGRES_URL"));
                var update = database.prepareStatement(
                        "UPDATE redpacket.wins SET amount = amount + ? WHERE round_id = ? AND packet = 7")) {
            update.setInt(1, fen);
            update.setString(2, ROUND);
            update.executeUpdate();
        }
    }
}
