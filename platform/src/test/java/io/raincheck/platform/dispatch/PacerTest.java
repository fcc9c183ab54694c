package io.raincheck.platform.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.sandbox.time.MovableClock;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class PacerTest {
    private final MovableClock clock = new MovableClock(Instant.EPOCH);

    private int startedIn(Pacer pacer, int seconds) {
        int started = 0;
        for (int tick = 0; tick < seconds * 100; tick++) {
            clock.advance(Duration.ofMillis(10));
            for (int granted = pacer.take(1000); granted > 0; granted--) {
                pacer.finished();
                started++;
            }
        }
        return started;
    }

    @Test
    void keepsToTheInFlightLimit() {
        var pacer = new Pacer(clock, 3, 1000);
        assertThat(pacer.take(10)).isEqualTo(3);
        assertThat(pacer.take(10)).isZero();
        pacer.finished();
        assertThat(pacer.take(10)).isOne();
    }

    @Test
    void keepsToTheRateHalvesItAndRecovers() {
        var pacer = new Pacer(clock, 1000, 100);
        assertThat(startedIn(pacer, 10)).isBetween(1000, 1011);
        pacer.slowDown();
        pacer.slowDown();
        assertThat(startedIn(pacer, 1)).isBetween(49, 53);
        startedIn(pacer, 30);
        assertThat(startedIn(pacer, 1)).isBetween(99, 101);
    }
}
