package io.raincheck.contracts.grab;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;

/** Reads a time as usual, unless it was just read. The results of a batch share theirs, and parsing one is slow. */
final class RecentTimes extends ValueDeserializer<Instant> {
    private static final int SLOTS = 256;

    // Shared by threads without a lock: an entry never changes, and a lost one is parsed again.
    private final @Nullable Parsed[] recent = new Parsed[SLOTS];

    private record Parsed(String text, Instant time) {}

    @Override
    public @Nullable Instant deserialize(JsonParser parser, DeserializationContext context) {
        if (!parser.hasToken(JsonToken.VALUE_STRING)) {
            return context.readValue(parser, Instant.class);
        }
        String text = parser.getString();
        int slot = text.hashCode() & (SLOTS - 1);
        Parsed known = recent[slot];
        if (known != null && known.text().equals(text)) {
            return known.time();
        }
        Instant time = context.readValue(parser, Instant.class);
        recent[slot] = new Parsed(text, time);
        return time;
    }
}
