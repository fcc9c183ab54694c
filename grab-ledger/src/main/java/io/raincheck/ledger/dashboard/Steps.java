package io.raincheck.ledger.dashboard;

import io.raincheck.contracts.InvalidValueException;
import io.raincheck.platform.text.Phrase;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.DurationStyle;

/** The length of a timeline's step. */
final class Steps {
    private static final List<Long> ROUND_SECONDS =
            List.of(1L, 5L, 10L, 30L, 60L, 300L, 900L, 3_600L, 21_600L, 86_400L);
    private static final int ROWS_WANTED = 1_000;
    private static final Duration LONGEST = Duration.ofDays(366);

    private Steps() {}

    /** The step that was asked for, as {@code PT5S}, {@code 5s} or {@code 5}, or else one that suits the span. */
    static long seconds(@Nullable String asked, long spanSeconds) {
        if (asked == null || asked.isEmpty()) {
            return ROUND_SECONDS.stream()
                    .filter(step -> spanSeconds <= step * ROWS_WANTED)
                    .findFirst()
                    .orElse(ROUND_SECONDS.get(ROUND_SECONDS.size() - 1));
        }
        Duration step;
        try {
            step = DurationStyle.detectAndParse(asked, ChronoUnit.SECONDS);
        } catch (IllegalArgumentException e) {
            throw invalid();
        }
        if (step.toSeconds() < 1 || step.toNanosPart() != 0 || step.compareTo(LONGEST) > 0) {
            throw invalid();
        }
        return step.toSeconds();
    }

    private static InvalidValueException invalid() {
        return Phrase.invalid("step", "BAD_STEP");
    }
}
