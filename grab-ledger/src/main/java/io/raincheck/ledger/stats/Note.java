package io.raincheck.ledger.stats;

import io.raincheck.contracts.Json;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.contracts.round.TimelinePoint;
import io.raincheck.ledger.tally.Facts;
import io.raincheck.ledger.tally.Totals;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A record of the internal topics. Its key is the round's id. Handling one twice changes nothing. */
sealed interface Note {
    /** The first byte of {@link Results}. Any other note is JSON. */
    byte RESULTS = 1;

    /** The others, by their first byte. The bytes are stored, so they must stay as they are. */
    Map<Byte, Class<? extends Note>> KINDS =
            Map.of((byte) 5, Defined.class, (byte) 6, Share.class, (byte) 7, Recounted.class, (byte) 8, Finished.class);

    /** To one counting task: digests of its users' results, one after another. */
    record Results(ByteBuffer digests) implements Note {}

    /** To every counting task. */
    record Defined(Facts facts) implements Note {}

    /**
     * From a counting task to the merger: its totals so far, and the seconds that have changed.
     *
     * @param facts absent while more seconds are to follow
     */
    record Share(
            int task,
            Totals totals,
            List<TimelinePoint> seconds,
            @Nullable Facts facts) implements Note {}

    /** A part of what a rebuild counted of a settled round. The last part has the statistics. */
    record Recounted(List<TimelinePoint> seconds, @Nullable RoundStats stats) implements Note {}

    /** To every task: PostgreSQL has the final statistics, or the round is cancelled. */
    record Finished() implements Note {}

    static byte[] write(Note note) {
        if (note instanceof Results results) {
            return tagged(RESULTS, results.digests().array());
        }
        byte tag = KINDS.keySet().stream()
                .filter(kind -> note.getClass().equals(KINDS.get(kind)))
                .findFirst()
                .orElseThrow();
        return tagged(tag, Json.MAPPER.writeValueAsBytes(note));
    }

    static Note read(byte[] bytes) {
        byte[] body = Arrays.copyOfRange(bytes, 1, bytes.length);
        return bytes[0] == RESULTS
                ? new Results(ByteBuffer.wrap(body))
                : Json.MAPPER.readValue(body, Objects.requireNonNull(KINDS.get(bytes[0]), "an unknown kind of note"));
    }

    private static byte[] tagged(byte tag, byte[] body) {
        return ByteBuffer.allocate(1 + body.length).put(tag).put(body).array();
    }
}
