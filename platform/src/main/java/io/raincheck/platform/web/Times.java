package io.raincheck.platform.web;

import io.raincheck.contracts.InvalidValueException;
import io.raincheck.platform.text.Phrase;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a time, to the millisecond: ISO 8601, or year first as people type it ({@code 2026/11/11 8:00}). */
public final class Times {
    // A space may stand for the offset's plus, which is what a query string makes of it.
    private static final Pattern TIME = Pattern.compile(
            "(\\d{4})[-/.年](\\d{1,2})[-/.月](\\d{1,2})(?:日 *|[Tt]| +)(\\d{1,2}):(\\d{2})(?::(\\d{2})(?:[.,](\\d{1,9}))?)?"
                    + "(?: ?([Zz]|[+-]\\d{2}(?::?\\d{2})?)| (\\d{2}:\\d{2}))?");

    private Times() {}

    /** A time without an offset is read in {@code zone}. Throws {@link InvalidValueException}, with no field named. */
    public static Instant parse(String text, ZoneId zone) {
        Matcher time = TIME.matcher(text.strip());
        if (!time.matches()) {
            throw Phrase.invalid("", "BAD_TIME");
        }
        try {
            int millis = Integer.parseInt((Objects.toString(time.group(7), "") + "000").substring(0, 3));
            var local = LocalDateTime.of(
                    number(time, 1),
                    number(time, 2),
                    number(time, 3),
                    number(time, 4),
                    number(time, 5),
                    number(time, 6),
                    millis * 1_000_000);
            String offset = time.group(9) == null ? time.group(8) : "+" + time.group(9);
            if (offset != null) {
                return local.toInstant(ZoneOffset.of(offset.replace('z', 'Z')));
            }
            if (zone.getRules().getValidOffsets(local).size() != 1) {
                throw Phrase.invalid("", "AMBIGUOUS_TIME", zone);
            }
            return local.atZone(zone).toInstant();
        } catch (DateTimeException e) {
            throw Phrase.invalid("", "NO_SUCH_TIME");
        }
    }

    private static int number(Matcher time, int group) {
        return time.group(group) == null ? 0 : Integer.parseInt(time.group(group));
    }
}
