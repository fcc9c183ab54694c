package io.raincheck.contracts;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.SerializedString;

/**
 * Parses and formats a time, unless that was just done. The records of a batch share theirs, and both ways are slow.
 * Threads share the slots without a lock: an entry never changes, and a lost one is made again.
 */
final class RecentTimes {
    /** A prime, so that whole minutes spread over the slots. */
    private static final int SLOTS = 251;

    private static final @Nullable Spelling[] PARSED = new Spelling[SLOTS];
    private static final @Nullable Spelling[] FORMATTED = new Spelling[SLOTS];

    private record Spelling(SerializedString text, Instant time) {
        Spelling(Instant time) {
            this(new SerializedString(time.toString()), time);
            // Encoded now, so that the entry is whole before another thread can see it.
            text.asQuotedUTF8();
        }

        boolean is(String other) {
            return text.getValue().equals(other);
        }
    }

    private RecentTimes() {}

    /** Null unless the text is what {@link #format} gives for some time. */
    static @Nullable Instant parse(String text) {
        int slot = Math.floorMod(text.hashCode(), SLOTS);
        Spelling known = PARSED[slot];
        if (known != null && known.is(text)) {
            return known.time();
        }
        try {
            var spelling = new Spelling(Instant.parse(text));
            PARSED[slot] = spelling;
            return spelling.is(text) ? spelling.time() : null;
        } catch (DateTimeParseException e) {
            return null;
        }
    }

    static SerializedString format(Instant time) {
        int slot = Math.floorMod(time.hashCode(), SLOTS);
        Spelling known = FORMATTED[slot];
        if (known == null || !known.time().equals(time)) {
            known = new Spelling(time);
            FORMATTED[slot] = known;
        }
        return known.text();
    }
}
