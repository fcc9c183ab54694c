package io.raincheck.redpacket.win;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.redpacket.SteppedRound;
import org.junit.jupiter.api.Test;

class WinCountsTest extends SteppedRound {
    private int remaining() {
        return SERVICE.get(path + "/pool").get("remaining").asInt();
    }

    @Test
    void countsAGapThatFillsLaterAndDoesNotReadAFullRangeAgain() {
        define(10_000, "");
        var slow = draw(request("slow", "q"));
        crowd("u", 9000);
        assertThat(remaining()).isEqualTo(1000);
        assertThat(slow.get()).hasSize(1);
        assertThat(remaining()).isEqualTo(999);

        // Wins are never deleted. Here that shows which of them are read.
        jdbc.sql("DELETE FROM redpacket.wins WHERE round_id = ? AND packet <= 8193")
                .param(id)
                .update();
        assertThat(remaining()).isEqualTo(1000);
    }
}
