package io.raincheck.operations.deadletter;

import java.time.Instant;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which dead letters are meant. What is null or empty leaves none out.
 *
 * @param reason part of the reason, in any letter case
 * @param to exclusive
 */
public record LetterFilter(
        @Nullable String topic,
        @Nullable String reason,
        @Nullable Instant from,
        @Nullable Instant to,
        Set<String> ids) {
    boolean accepts(DeadLetter letter) {
        return (reason == null || letter.reason().toLowerCase(Locale.ROOT).contains(reason.toLowerCase(Locale.ROOT)))
                && (from == null || !letter.time().isBefore(from))
                && (to == null || letter.time().isBefore(to))
                && (ids.isEmpty() || ids.contains(letter.id()));
    }
}
