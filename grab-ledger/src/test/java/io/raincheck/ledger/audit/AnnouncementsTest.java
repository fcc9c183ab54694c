package io.raincheck.ledger.audit;

import static io.raincheck.ledger.Samples.START;
import static io.raincheck.ledger.Samples.open;
import static io.raincheck.ledger.Samples.settled;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnnouncementsTest {
    @Test
    void datesAnEmptiedPartitionByASettlementThatSawItsEnd() {
        var rounds = List.of(open(1, 10), settled(7));
        Instant now = START.plusSeconds(9_000);

        assertThat(Announcements.reachedBy(0, 7, rounds, now)).isEqualTo(START.plusSeconds(63));
        assertThat(Announcements.reachedBy(0, 8, rounds, now)).isEqualTo(now);
    }

    @Test
    void skipsOnlyWhatCannotBeAWinOfTheRound() {
        String win = "{\"roundId\":\"rain\",\"outcome\":\"WON\"}";

        assertThat(List.of(
                        win.getBytes(UTF_8),
                        win.getBytes(UTF_16LE),
                        win.replace("O", "\\u004f").getBytes(UTF_8)))
                .allMatch(json -> Announcements.mayBeAWin(json, "rain") && Announcements.mayBeAWin(json, null));
        assertThat(Announcements.mayBeAWin(win.getBytes(UTF_8), "snow")).isFalse();
        assertThat(Announcements.mayBeAWin(win.replace("WON", "MISSED").getBytes(UTF_8), null))
                .isFalse();
    }
}
