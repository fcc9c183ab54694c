package io.raincheck.sandbox.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class NarratorTest {
    @Test
    void oneFenTooManyUnbalancesTheNightForGood() {
        var text = new StringWriter();
        var narrator = new Narrator(new PrintWriter(text));

        narrator.check("Cash", Narrator.yuan(300_000), Narrator.yuan(300_001));
        narrator.check("Wins", 2_400, 2_400);

        assertThat(narrator.balanced()).isFalse();
        assertThat(text.toString())
                .containsPattern("WRONG +Cash +¥3,000.01, expected ¥3,000.00")
                .containsPattern("ok +Wins +2,400");
    }
}
