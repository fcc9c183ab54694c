package io.raincheck.contracts.grab;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;

/**
 * Reads and writes a time as usual, unless that was just done. The results of a batch share theirs, and both ways are
 * slow. Threads share the slots without a lock: an entry never changes, and a lost one is made again.
 */
final class RecentTimes {
    private static final int SLOTS = 256;

    private record Spelling(String text, Instant time) {}

    private RecentTimes() {}

    static final class Reader extends ValueDeserializer<Instant> {
        private final @Nullable Spelling[] recent = new Spelling[SLOTS];

        @Override
        public @Nullable Instant deserialize(JsonParser parser, DeserializationContext context) {
            if (!parser.hasToken(JsonToken.VALUE_STRING)) {
                return context.readValue(parser, Instant.class);
            }
            String text = parser.getString();
            int slot = text.hashCode() & (SLOTS - 1);
            Spelling known = recent[slot];
            if (known != null && known.text().equals(text)) {
                return known.time();
            }
            Instant time = context.readValue(parser, Instant.class);
            recent[slot] = new Spelling(text, time);
            return time;
        }
    }

    static final class Writer extends ValueSerializer<Instant> {
        private final @Nullable Spelling[] recent = new Spelling[SLOTS];

        @Override
        public void serialize(Instant time, JsonGenerator generator, SerializationContext context) {
            int slot = (int) (time.toEpochMilli() & (SLOTS - 1));
            Spelling known = recent[slot];
            if (known == null || !known.time().equals(time)) {
                known = new Spelling(time.toString(), time);
                recent[slot] = known;
            }
            generator.writeString(known.text());
        }
    }
}
