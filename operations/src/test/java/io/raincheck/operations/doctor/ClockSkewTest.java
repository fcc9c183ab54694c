package io.raincheck.operations.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.platform.check.Check;
import io.raincheck.sandbox.time.MovableClock;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class ClockSkewTest {
    private static final Instant NOON = Instant.parse("2026-11-11T12:00:00Z");
    private static final Clock AT_NOON = Clock.fixed(NOON, ZoneOffset.UTC);

    @Test
    void saysHowFarAndWhichWay() {
        assertThat(ClockSkew.of("Redis", AT_NOON, () -> NOON.plusMillis(2500)).map(Check.Finding::problem))
                .contains("The clock of Redis is 2.5 s ahead of this machine's");
        assertThat(ClockSkew.of("Redis", AT_NOON, () -> NOON.minusSeconds(3)).map(Check.Finding::problem))
                .contains("The clock of Redis is 3.0 s behind this machine's");
        assertThat(ClockSkew.of("Redis", AT_NOON, () -> NOON.plusSeconds(1))).isEmpty();
    }

    @Test
    void aSlowAnswerIsNoSkew() {
        var clock = new MovableClock(NOON);

        assertThat(ClockSkew.of("Redis", clock, () -> {
                    clock.advance(Duration.ofSeconds(5));
                    Instant theirs = clock.instant();
                    clock.advance(Duration.ofSeconds(5));
                    return theirs;
                }))
                .isEmpty();
    }
}
