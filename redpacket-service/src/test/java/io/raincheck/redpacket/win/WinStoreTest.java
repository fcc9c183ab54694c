package io.raincheck.redpacket.win;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.Packet;
import io.raincheck.contracts.grab.PrizeKind;
import io.raincheck.redpacket.SteppedRound;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.support.TransactionTemplate;

class WinStoreTest extends SteppedRound {
    private final WinStore winStore = SERVICE.bean(WinStore.class);
    private final TransactionTemplate transactions = SERVICE.bean(TransactionTemplate.class);

    private Win win(int packet, String userId, String requestId, int nth) {
        return new Win(
                id, userId, requestId, new Packet(packet, "cash", PrizeKind.CASH, 1, null), nth, START.plusMillis(123));
    }

    private List<Win> wins(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> win(i, "u" + i, "q", 1))
                .toList();
    }

    @Test
    void theDatabaseItselfKeepsTheFirstPromise() {
        define(10, "\"maxWinsPerUser\": 2,");
        assertThat(winStore.add(List.of(win(1, "u", "q", 1)))).isOne();
        assertThat(winStore.add(List.of(win(1, "v", "q", 1))))
                .as("the packet again")
                .isZero();
        assertThat(winStore.add(List.of(win(2, "u", "q", 2))))
                .as("the request again")
                .isZero();
        assertThat(winStore.add(List.of(win(2, "u", "r", 1))))
                .as("the place again")
                .isZero();
        assertThatThrownBy(() -> winStore.add(List.of(win(2, "u", "r", 3)))).hasMessageContaining("wins_within_cap");
        assertThat(winStore.byPacket(id, 0, 10)).containsExactly(win(1, "u", "q", 1));
    }

    @Test
    void batchesWithTheSameWinsInOppositeOrderDoNotDeadlock() {
        define(10_000, "");
        List<Win> forwards = wins(10_000);
        var backwards = new ArrayList<>(forwards);
        Collections.reverse(backwards);
        var other = CompletableFuture.supplyAsync(() -> winStore.add(backwards));
        assertThat(winStore.add(forwards) + other.join()).isEqualTo(10_000);
    }

    @Test
    void aPlanMadeForAnEmptyTableReadsNoMoreThanItFinds() {
        define(20_000, "");
        var wanted = List.of(new GrabRequest(id, "u77", "q"), new GrabRequest(id, "nobody", "q"));
        transactions.executeWithoutResult(transaction -> {
            transaction.setRollbackOnly();
            jdbc.sql("TRUNCATE redpacket.wins; ANALYZE redpacket.wins; SET LOCAL plan_cache_mode = force_generic_plan")
                    .update();
            for (int i = 0; i < 10; i++) {
                winStore.find(wanted);
                winStore.byUser(id, null, 5);
            }
            winStore.add(wins(20_000));
            long before = rowsRead();
            assertThat(winStore.find(wanted)).hasSize(1);
            assertThat(winStore.byUser(id, null, 5)).hasSize(5);
            assertThat(winStore.byPacket(id, 100, 5)).hasSize(5);
            assertThat(winStore.ofUser(id, "u77", 0, 5)).hasSize(1);
            assertThat(rowsRead() - before).isLessThan(50);
        });
    }

    private long rowsRead() {
        return jdbc.sql(
                        "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relid = 'redpacket.wins'::regclass")
                .query(Long.class)
                .single();
    }
}
