package io.raincheck.platform.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.raincheck.contracts.InvalidValueException;
import io.raincheck.platform.text.Phrase;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The {@code limit} and {@code after} of a list route. A controller method may take it as a parameter.
 *
 * @param after the sort key of the last item seen; empty on the first page
 */
public record PageRequest(int limit, String after) {
    private static final int DEFAULT_LIMIT = 100;
    private static final int MAX_LIMIT = 10_000;

    static PageRequest parse(@Nullable String limit, @Nullable String cursor) {
        int size = limit == null ? DEFAULT_LIMIT : limit.matches("[0-9]{1,5}") ? Integer.parseInt(limit) : 0;
        if (size < 1 || size > MAX_LIMIT) {
            throw Phrase.invalid("limit", "OUT_OF_RANGE", 1, MAX_LIMIT);
        }
        try {
            return new PageRequest(
                    size,
                    cursor == null ? "" : new String(Base64.getUrlDecoder().decode(cursor), UTF_8));
        } catch (IllegalArgumentException e) {
            throw badCursor();
        }
    }

    /** How many rows to read: one more than the limit, to learn whether a page follows. */
    public int fetch() {
        return limit + 1;
    }

    /** The sort key as a number; 0 on the first page. */
    public long afterNumber() {
        try {
            return after.isEmpty() ? 0 : Long.parseLong(after);
        } catch (NumberFormatException e) {
            throw badCursor();
        }
    }

    /** Makes the page from up to {@link #fetch} rows. */
    public <T> Page<T> of(List<T> rows, Function<T, ?> sortKey) {
        if (rows.size() <= limit) {
            return new Page<>(rows, null);
        }
        byte[] last = String.valueOf(sortKey.apply(rows.get(limit - 1))).getBytes(UTF_8);
        return new Page<>(
                rows.subList(0, limit), Base64.getUrlEncoder().withoutPadding().encodeToString(last));
    }

    public static InvalidValueException badCursor() {
        return Phrase.invalid("after", "BAD_CURSOR");
    }
}
