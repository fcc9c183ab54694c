package io.raincheck.contracts;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.grab.Packet;
import io.raincheck.contracts.grab.PrizeKind;
import io.raincheck.contracts.reminder.ReminderDue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import tools.jackson.databind.JsonNode;

/** Holds the streaming codecs against data binding. */
class CodecTest {
    private static final Topics TOPICS = Topics.withPrefix("t.");
    private static final List<String> LETTERS = List.of("a", "7", "-", " ", "\"", "\\", "/", "é", "用", "🧧", "\u2028");
    private static final List<String> NAMES = List.of("roundId", "userId", "round\\u0049d", "sku", "trace", "x", "");
    private static final List<String> VALUES = List.of("""
            null|true|false|0|-0|1|-7|007|1.0|1e3|1e99999999999|2147483648|9223372036854775808|[]|["u"]|{}\
            |{"a":1,"a":2}|""|" "|"7"|"true"|"a b"|"\\u0000"|"\\ud83e"|"\\u7528"|"\\q"|"WON"|" WON"|"won"|"DOUBLED"\
            |"2026-11-11T12:00:00Z"|"2026-11-11T12:00:00.000Z"|"2026-11-11t20:00:00+08:00"|"2026-11-11T23:59:60Z"\
            |"2100-01-01T00:00:00Z"|"+1000000000-01-01T00:00:00Z"|"1794398400"|1794398400.5""".split("\\|", -1));

    @Property(tries = 2000, seed = "11")
    void aRecordIsWrittenAsDataBindingWritesItAndReadBackWithoutIt(@ForAll long seed) {
        GrabResult result = result(new Random(seed));

        assertWrittenAlike(new GrabResultCodec(), result);
        assertWrittenAlike(new GrabRequestCodec(), result.request());
        assertWrittenAlike(new ReminderDueCodec(), due(new Random(seed)));
    }

    @Property(tries = 20_000, seed = "11")
    void anyBytesGetTheValueOrTheRefusalThatDataBindingGives(@ForAll long seed) {
        var random = new Random(seed);
        GrabResult result = result(random);

        assertReadAlike(TOPICS.grabResults(), GrabResult.class, damaged(result, random));
        assertReadAlike(TOPICS.grabRequests(), GrabRequest.class, damaged(result.request(), random));
        assertReadAlike(TOPICS.reminderDue(), ReminderDue.class, damaged(due(random), random));
    }

    private static <V> void assertWrittenAlike(Codec<V> codec, V value) {
        byte[] bytes = codec.write(value);
        assertThat(bytes).isEqualTo(Json.MAPPER.writeValueAsBytes(value));
        assertThat(codec.readIfUsual(bytes)).isEqualTo(value);
    }

    private static <V> void assertReadAlike(Topic<V> topic, Class<V> type, byte[] bytes) {
        assertThat(verdict(() -> topic.read(bytes)))
                .as(() -> new String(bytes, UTF_8))
                .isEqualTo(verdict(() -> Json.read(type, Json.MAPPER.reader(), bytes)));
    }

    private static Object verdict(Supplier<Object> read) {
        try {
            return read.get();
        } catch (InvalidValueException e) {
            return e.field() + ": " + e.getMessage();
        }
    }

    private static GrabResult result(Random random) {
        Outcome outcome = random.nextBoolean() ? Outcome.WON : any(List.of(Outcome.values()), random);
        var packet = new Packet(
                random.nextInt(1, Integer.MAX_VALUE),
                "cash",
                any(List.of(PrizeKind.values()), random),
                random.nextLong(1, Long.MAX_VALUE),
                random.nextBoolean() ? text(random) : null);
        return new GrabResult(
                "rain-" + random.nextInt(100),
                text(random),
                text(random),
                outcome,
                random.nextBoolean(),
                outcome == Outcome.WON ? packet : null,
                time(random),
                time(random));
    }

    private static ReminderDue due(Random random) {
        return new ReminderDue(
                text(random), "sale", "o" + random.nextInt(100), random.nextInt(4), time(random), time(random));
    }

    private static String text(Random random) {
        return Stream.generate(() -> any(LETTERS, random))
                .limit(random.nextInt(1, random.nextInt(10) == 0 ? 129 : 9))
                .collect(Collectors.joining());
    }

    /** Few enough to come again, and many enough to share the slots of the recent times. */
    private static Instant time(Random random) {
        return Instant.ofEpochMilli(1_794_398_400_000L + 50L * random.nextInt(600))
                .plusNanos(any(List.of(0, 0, 1, 1000), random));
    }

    private static byte[] damaged(Object value, Random random) {
        String json = reworded(Json.MAPPER.valueToTree(value), random);
        byte[] bytes = json.getBytes(UTF_8);
        switch (random.nextInt(12)) {
            case 0, 1 -> bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
            case 2 -> bytes = Arrays.copyOf(bytes, random.nextInt(bytes.length));
            case 3 -> bytes = (json + " " + any(VALUES, random)).getBytes(UTF_8);
            case 4 -> bytes = json.getBytes(UTF_16);
            default -> {}
        }
        return bytes;
    }

    /** The object in any order, with perhaps a field dropped, repeated, added or given another value. */
    private static String reworded(JsonNode object, Random random) {
        var fields = new ArrayList<String>();
        object.forEachEntry((name, value) ->
                fields.add("\"" + name + "\": " + (value.isObject() ? reworded(value, random) : value.toString())));
        Collections.shuffle(fields, random);
        String first = fields.get(0);
        switch (random.nextInt(8)) {
            case 0 -> fields.remove(0);
            case 1 -> fields.add(first);
            case 2, 3 -> fields.set(0, first.substring(0, first.indexOf(':') + 1) + any(VALUES, random));
            case 4, 5 -> {
                for (int added = random.nextInt(2); added >= 0; added--) {
                    fields.add("\"" + any(NAMES, random) + "\":" + any(VALUES, random));
                }
            }
            default -> {}
        }
        Collections.shuffle(fields, random);
        return "{" + String.join(",", fields) + "}";
    }

    private static <T> T any(List<T> values, Random random) {
        return values.get(random.nextInt(values.size()));
    }
}
