package io.raincheck.ledger.stats;

import static io.raincheck.ledger.Samples.START;
import static io.raincheck.ledger.Samples.loss;
import static io.raincheck.ledger.Samples.settled;
import static io.raincheck.ledger.Samples.win;
import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.grab.Outcome;
import io.raincheck.ledger.stats.RebuiltFigures.Held;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RecountTest {
    @Test
    void waitsForAWinThatWasAnnouncedAfterTheSettlement() {
        var recount = new Recount(settled(1));
        recount.count(loss("bo", "1", Outcome.MISSED), 0, 0);
        recount.count(loss("late", "1", Outcome.MISSED), 0, 1);
        assertThat(recount.isCompleteAt(Map.of(0, 2L))).isFalse();

        recount.count(win("ann", "1", 1, 88), 0, 2);
        assertThat(recount.isCompleteAt(Map.of(0, 3L))).isTrue();
        assertThat(recount.stats().requests()).isEqualTo(2);
    }

    @Test
    void aCutPartitionIsWholeForARoundThatStartedAfterItsFirstRecord() {
        assertThat(isWhole(5, 20, Map.of(0, START.minusMillis(1)))).isTrue();
        assertThat(isWhole(0, 20, Map.of(0, START))).isTrue();

        assertThat(isWhole(5, 20, Map.of(0, START))).isFalse();
        assertThat(isWhole(20, 20, Map.of())).isFalse();
        assertThat(isWhole(5, 19, Map.of(0, START.minusMillis(1)))).isFalse();
    }

    private static boolean isWhole(long beginning, long end, Map<Integer, Instant> firstTimes) {
        return new Held(Map.of(0, beginning), Map.of(0, end), firstTimes).isWhole(START, Map.of(0, 20L));
    }
}
