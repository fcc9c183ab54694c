package io.raincheck.ledger.audit;

import static io.raincheck.ledger.Shop.JDBC;
import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.ledger.ResultsIndex;
import io.raincheck.ledger.Samples;
import io.raincheck.ledger.Shop;
import io.raincheck.platform.kafka.Offsets;
import io.raincheck.platform.kafka.TopicScan.Stretch;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.transaction.support.TransactionTemplate;

class AuditTest {
    private static String id;

    private final Audit audit = Shop.bean(Audit.class);

    @BeforeAll
    static void playARound() {
        id = Shop.finishedRound(25);
    }

    @Test
    void aFinishedRoundBalances() {
        AuditReport report = audit.run(id);

        assertThat(report.differences()).isEmpty();
        assertThat(report.balanced()).isTrue();
        assertThat(report.notes()).isEmpty();
        assertThat(report.accounts()).extracting(Account::budget).containsExactly(new Sum(20, 1000), new Sum(10, 50));
        assertThat(report.accounts().stream()
                        .mapToLong(account -> account.paid().packets())
                        .sum())
                .isEqualTo(25);
        assertThat(audit.run(null).differences()).noneMatch(difference -> id.equals(difference.roundId()));
    }

    @Test
    void aRoundBalancesWhileItRuns() {
        String live = Shop.openRound();
        for (int user = 0; user < 6; user++) {
            Shop.KAFKA.publish(Shop.TOPICS.grabRequests(), new GrabRequest(live, "u" + user, "1"));
            AuditReport report = audit.run(live);
            assertThat(report.differences()).isEmpty();
            assertThat(report.notes()).singleElement().asString().contains("still moving");
        }
    }

    @Test
    void aRoundsAuditSkipsOtherRoundsResultsAndStillFindsAWinForgedLongAfter() {
        String early = Shop.finishedRound(25);
        String results = Shop.TOPICS.grabResults().name();
        long before = length(Shop.bean(Offsets.class).ends(results));
        Shop.finishedRound(200);

        Map<Integer, Long> ends = Shop.bean(Offsets.class).ends(results);
        ends.replaceAll((partition, end) -> Shop.bean(ResultsIndex.class).whereWinsMayBe(early, partition, end).stream()
                .mapToLong(Stretch::length)
                .sum());
        assertThat(length(ends)).isBetween(25L, before);
        assertThat(audit.run(early).differences()).isEmpty();

        Shop.KAFKA.publish(Shop.TOPICS.grabResults(), Samples.win(early, "eve", "1", 29, 5));
        Shop.KAFKA.flush();
        assertThat(audit.run(early).differences()).singleElement().asString().contains("eve");
        Shop.awaitConsumed(results + ".grab-ledger", results);
        assertThat(audit.run(early).differences()).singleElement().asString().contains("eve");
    }

    private static long length(Map<Integer, Long> byPartition) {
        return byPartition.values().stream().mapToLong(Long::longValue).sum();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            balance payouts totals results         | DELETE FROM redpacket.wins WHERE round_id = @ AND packet = 3
            balance packets payouts totals results | UPDATE redpacket.wins SET amount = amount + 1 WHERE round_id = @ AND packet = 3
            wins payouts totals results            | UPDATE redpacket.wins SET user_id = 'x', request_id = packet, nth = packet, max_wins = 9 WHERE round_id = @ AND packet < 3
            keys                                   | ALTER TABLE redpacket.wins DROP CONSTRAINT wins_packet_once
            keys                                   | ALTER TABLE redpacket.wins DROP CONSTRAINT wins_nth_once
            keys                                   | ALTER TABLE redpacket.wins DROP CONSTRAINT wins_within_cap
            keys                                   | DROP INDEX redpacket.wins_request_once
            keys                                   | ALTER TABLE ledger.payouts DROP CONSTRAINT payouts_packet_once
            balance payouts                        | DELETE FROM ledger.payouts WHERE round_id = @ AND packet = 3
            payouts                                | UPDATE ledger.payouts SET user_id = 'eve' WHERE round_id = @ AND packet = 3
            totals                                 | UPDATE ledger.stats SET stats = jsonb_set(stats, '{prizes,0,amountWon}', '1') WHERE round_id = @
            packets                                | UPDATE redpacket.packet_blocks SET amounts[30] = 9999 WHERE draw_id = (SELECT draw_id FROM redpacket.rounds WHERE id = @)
            """)
    void failsWhenAFaultIsPlanted(String checks, String fault) {
        // The audit joins this transaction, so it alone sees the fault.
        AuditReport report = Shop.bean(TransactionTemplate.class).execute(transaction -> {
            transaction.setRollbackOnly();
            Shop.eventually()
                    .until(() -> JDBC.sql("SELECT finished FROM ledger.sweeps WHERE round_id = ?")
                            .param(id)
                            .query(Boolean.class)
                            .single());
            JDBC.sql(fault.replace("@", "'" + id + "'")).update();
            return audit.run(id);
        });

        assertThat(report.balanced()).isFalse();
        assertThat(report.differences()).extracting(Difference::check).containsOnly(checks.split(" "));
    }
}
