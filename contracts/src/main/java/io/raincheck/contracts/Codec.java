package io.raincheck.contracts;

import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonRecyclerPools;

/**
 * Reads and writes a busy topic's records with Jackson's streaming API. It writes the bytes that data binding would. It
 * reads only valid records of the usual shape, and leaves the rest to data binding, which alone words a refusal.
 */
abstract class Codec<V> {
    // The default pool of buffers is one queue, on which the threads would contend for every record.
    private static final JsonFactory JSON = JsonFactory.builder()
            .recyclerPool(JsonRecyclerPools.threadLocalPool())
            .build();
    private static final int USUAL_BYTES = 256;

    abstract V readFields(Fields fields);

    abstract void writeFields(V value, JsonGenerator json);

    /** Null says nothing about the record: data binding must judge it. */
    final @Nullable V readIfUsual(byte[] bytes) {
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), bytes)) {
            parser.nextToken();
            V value = readFields(new Fields(parser));
            return parser.nextToken() == null ? value : null;
        } catch (Fields.UnusualException | JacksonException | InvalidValueException e) {
            return null;
        }
    }

    final byte[] write(V value) {
        var bytes = new ByteArrayOutputStream(USUAL_BYTES);
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), bytes)) {
            json.writeStartObject();
            writeFields(value, json);
            json.writeEndObject();
        }
        return bytes.toByteArray();
    }
}
