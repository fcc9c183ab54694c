package io.raincheck.redpacket.grab;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.raincheck.platform.attention.AttentionItem;
import io.raincheck.platform.attention.AttentionSource;
import io.raincheck.platform.metrics.CachedReading;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/** Tells of rounds whose requests have been set aside for long. The workers' lag does not show those. */
@Component
final class WaitingAttention implements AttentionSource {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final WaitingRequests waiting;
    private final Clock clock;

    WaitingAttention(WaitingRequests waiting, Clock clock, MeterRegistry meters) {
        this.waiting = waiting;
        this.clock = clock;
        var longest = new CachedReading<>("waiting-requests", Duration.ofSeconds(1), clock, this::longestWaitSeconds);
        Gauge.builder("raincheck.grabs.set.aside.oldest", () -> longest.recent().orElse(Double.NaN))
                .baseUnit("seconds")
                .register(meters);
    }

    @Override
    public String subject() {
        return "subject.waitingGrabs";
    }

    @Override
    public List<AttentionItem> items() {
        Instant now = clock.instant();
        return waiting.oldestOfEachRound().stream()
                .filter(oldest -> oldest.setAsideAt().plus(PATIENCE).isBefore(now))
                .map(oldest -> AttentionItem.error("GRABS_SET_ASIDE", Duration.between(oldest.setAsideAt(), now))
                        .aboutRound(oldest.roundId(), oldest.title()))
                .toList();
    }

    private double longestWaitSeconds() {
        return waiting.oldestOfEachRound().stream()
                .mapToDouble(oldest -> (double)
                        Duration.between(oldest.setAsideAt(), clock.instant()).toSeconds())
                .max()
                .orElse(0);
    }
}
