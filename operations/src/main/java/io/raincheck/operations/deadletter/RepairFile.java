package io.raincheck.operations.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.raincheck.contracts.InvalidValueException;
import io.raincheck.contracts.Json;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ObjectNode;

/** The file in which dead letters are repaired: a JSON object a line, with an {@code id} and a {@code value}. */
public final class RepairFile {
    private static final ObjectReader READER =
            Json.MAPPER.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private RepairFile() {}

    /** A value that is no UTF-8 goes out as {@code valueBase64}: as text it could pass for another, valid one. */
    public static ObjectNode entry(DeadLetter letter) {
        ObjectNode entry = Json.MAPPER
                .createObjectNode()
                .put("id", letter.id())
                .put("time", letter.time().toString())
                .put("reason", letter.reason());
        byte[] value = letter.record().value();
        if (value == null) {
            return entry.put("value", "");
        }
        try {
            return entry.put(
                    "value", UTF_8.newDecoder().decode(ByteBuffer.wrap(value)).toString());
        } catch (CharacterCodingException e) {
            return entry.put("valueBase64", Base64.getEncoder().encodeToString(value));
        }
    }

    /** The values by letter id. A value is the record as an object, or its text. One list of entries does too. */
    public static Map<String, byte[]> read(InputStream file) {
        var values = new HashMap<String, byte[]>();
        try (JsonParser parser = READER.createParser(file)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
                    continue;
                }
                String line = "line " + parser.currentTokenLocation().getLineNr();
                JsonNode entry = READER.readTree(parser);
                if (!entry.path("id").isString() || !(entry.hasNonNull("value") || entry.has("valueBase64"))) {
                    throw new InvalidValueException(line, "must be an object with an \"id\" and a \"value\"");
                }
                if (values.put(entry.path("id").asString().strip(), value(entry, line)) != null) {
                    throw new InvalidValueException(line, "repeats the id of an earlier line");
                }
            }
        } catch (JacksonException e) {
            String place =
                    e.getLocation() == null ? "" : "line " + e.getLocation().getLineNr();
            throw new InvalidValueException(place, "is not valid JSON in UTF-8: " + e.getOriginalMessage());
        }
        if (values.isEmpty()) {
            throw new InvalidValueException("", "holds no letter");
        }
        return values;
    }

    private static byte[] value(JsonNode entry, String line) {
        JsonNode value = entry.path("value");
        if (entry.hasNonNull("value")) {
            return value.isString() ? value.asString().getBytes(UTF_8) : Json.MAPPER.writeValueAsBytes(value);
        }
        try {
            return Base64.getDecoder().decode(entry.path("valueBase64").asString());
        } catch (IllegalArgumentException e) {
            throw new InvalidValueException(line, "has a valueBase64 that is no Base64");
        }
    }
}
