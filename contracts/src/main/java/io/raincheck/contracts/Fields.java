package io.raincheck.contracts;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Steps through one JSON object for a {@link Codec}, and gives up on whatever is not plainly as expected. */
final class Fields {
    /** It has no stack trace, since a valid record may cause it. */
    static final class UnusualException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        UnusualException() {
            super(null, null, false, false);
        }
    }

    private final JsonParser parser;
    private String name = "";

    /** One of 64 bits for each name so far. A repeated name finds its bit set, and so does the odd new one. */
    private long seen;

    Fields(JsonParser parser) {
        this.parser = parser;
        expect(parser.hasToken(JsonToken.START_OBJECT));
    }

    /** Moves to the next field's value, or returns false at the object's end. */
    boolean next() {
        String next = parser.nextName();
        if (next == null) {
            return false;
        }
        long bit = 1L << (next.hashCode() >> 1 & 63);
        expect((seen & bit) == 0);
        seen |= bit;
        name = next;
        parser.nextToken();
        return true;
    }

    String name() {
        return name;
    }

    /** An integer stands for its exact digits. */
    String text() {
        expect(parser.hasToken(JsonToken.VALUE_STRING) || parser.hasToken(JsonToken.VALUE_NUMBER_INT));
        return parser.getString();
    }

    int intValue() {
        expect(parser.hasToken(JsonToken.VALUE_NUMBER_INT));
        return parser.getIntValue();
    }

    long longValue() {
        expect(parser.hasToken(JsonToken.VALUE_NUMBER_INT));
        return parser.getLongValue();
    }

    boolean booleanValue() {
        return parser.getBooleanValue();
    }

    <E> E oneOf(Map<String, E> byName) {
        return present(byName.get(text()));
    }

    Instant time() {
        return present(RecentTimes.parse(text()));
    }

    Fields object() {
        return new Fields(parser);
    }

    /** Passes over a field that this release does not know. Its text is decoded, since that may be broken. */
    void skip() {
        expect(parser.currentToken().isScalarValue());
        parser.finishToken();
    }

    static <T> T present(@Nullable T value) {
        if (value == null) {
            throw new UnusualException();
        }
        return value;
    }

    private static void expect(boolean usual) {
        if (!usual) {
            throw new UnusualException();
        }
    }
}
