package io.raincheck.platform.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.sandbox.time.MovableClock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class CachedReadingTest {
    @Test
    void theLastFigureStandsInForASlowOneForThirtySeconds() {
        var clock = new MovableClock(Instant.EPOCH);
        var server = new AtomicReference<>(CompletableFuture.completedFuture(7));
        var reading = new CachedReading<>(
                "Counting", Duration.ZERO, clock, () -> server.get().join());
        assertThat(reading.recent()).contains(7);

        server.set(new CompletableFuture<>());
        clock.advance(Duration.ofSeconds(29));
        assertThat(reading.recent()).contains(7);
        assertThat(reading.get()).as("what a probe sees").isEmpty();

        clock.advance(Duration.ofSeconds(1));
        assertThat(reading.recent()).isEmpty();
        server.get().complete(8);
    }
}
