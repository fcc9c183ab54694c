package io.raincheck.contracts;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;

/** A topic's name with the type, key and size limit of its records. */
public final class Topic<V> {
    private final String name;
    private final Class<V> type;
    private final Function<V, String> key;
    private final int maxBytes;
    private final ObjectReader reader;
    private final ObjectWriter writer;
    private final @Nullable Codec<V> codec;

    Topic(String name, Class<V> type, Function<V, String> key, int maxBytes) {
        this(name, type, key, maxBytes, null);
    }

    Topic(String name, Class<V> type, Function<V, String> key, int maxBytes, @Nullable Codec<V> codec) {
        this.name = name;
        this.type = type;
        this.key = key;
        this.maxBytes = maxBytes;
        this.reader = Json.MAPPER.readerFor(type);
        this.writer = Json.MAPPER.writerFor(type);
        this.codec = codec;
    }

    public String name() {
        return name;
    }

    /** The name of the topic that takes this one's unreadable records. */
    public String deadLetters() {
        return name + "-dlt";
    }

    public String key(V value) {
        return key.apply(value);
    }

    /** Reads and validates a record's value, or throws {@link InvalidValueException}. */
    public V read(byte @Nullable [] value) {
        if (value != null && value.length > maxBytes) {
            throw new InvalidValueException("", "the record is over " + maxBytes / 1024 + " KiB");
        }
        V usual = codec == null || value == null ? null : codec.readIfUsual(value);
        return usual != null ? usual : Json.read(type, reader, value);
    }

    public byte[] write(V value) {
        return codec == null ? writer.writeValueAsBytes(value) : codec.write(value);
    }

    @Override
    public String toString() {
        return name;
    }
}
