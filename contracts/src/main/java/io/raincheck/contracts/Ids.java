package io.raincheck.contracts;

import org.jspecify.annotations.Nullable;

/** The two shapes that ids take. Each check returns the id, or throws {@link InvalidValueException}. */
public final class Ids {
    /** A control character, so no id holds it and ids joined by it cannot collide. */
    public static final char SEPARATOR = '\u001f';

    /** What {@link #name} accepts, in words for a message. */
    public static final String NAME_RULE = "1 to 64 of A-Z, a-z, 0-9, _ and -";

    private static final int MAX_NAME_LENGTH = 64;
    private static final int MAX_TEXT_LENGTH = 128;

    private Ids() {}

    /** Checks the id of a round, sale, prize or top-up, or an openid: {@code [A-Za-z0-9_-]{1,64}}. */
    public static String name(String field, @Nullable String value) {
        String id = InvalidValueException.required(field, value);
        if (!isName(id)) {
            throw new InvalidValueException(field, "must be " + NAME_RULE).coded("BAD_ID");
        }
        return id;
    }

    /** Whether {@link #name} would accept the text. */
    public static boolean isName(String text) {
        boolean valid = !text.isEmpty() && text.length() <= MAX_NAME_LENGTH;
        for (int i = 0; valid && i < text.length(); i++) {
            char c = text.charAt(i);
            valid = (c < 128 && Character.isLetterOrDigit(c)) || c == '_' || c == '-';
        }
        return valid;
    }

    /** Checks a user's or request's id: 1 to 128 characters of any script, without control characters. */
    public static String text(String field, @Nullable String value) {
        return text(field, value, MAX_TEXT_LENGTH);
    }

    /** Checks one line of text, such as a title, of 1 to {@code maxLength} characters. */
    public static String text(String field, @Nullable String value, int maxLength) {
        String text = InvalidValueException.required(field, value);
        int length = 0;
        for (int i = 0; i < text.length(); length++) {
            int c = text.codePointAt(i);
            if (Character.isISOControl(c)) {
                throw new InvalidValueException(field, "must not hold control characters").coded("BAD_CHARACTER");
            }
            // UTF-8 cannot carry half a pair: two such ids would be stored as the same one.
            if (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE) {
                throw new InvalidValueException(field, "must not hold half of a surrogate pair").coded("BAD_CHARACTER");
            }
            i += Character.charCount(c);
        }
        if (length == 0 || length > maxLength) {
            throw new InvalidValueException(field, "must be 1 to " + maxLength + " characters")
                    .coded("BAD_LENGTH", maxLength);
        }
        return text;
    }
}
