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
sealed interface StatsMessage {
    /** The first byte of {@link Results}. Any other message is JSON. */
    byte RESULTS = 1;

    /** The others, by their first byte. The bytes are stored, so they must stay as they are. */
    Map<Byte, Class<? extends StatsMessage>> KINDS =
            Map.of((byte) 5, Defined.class, (byte) 6, Share.class, (byte) 7, Recounted.class, (byte) 8, Finished.class);

    /** To one counting task: digests of its users' results, one after another. */
    record Results(ByteBuffer digests) implements StatsMessage {}

    /** To every counting task. */
    record Defined(Facts facts) implements StatsMessage {}

    /**
     * From a counting task to the merger: its totals so far, and the seconds that have changed.
     *
     * @param facts absent while more seconds are to follow
     */
    record Share(
            int task,
            Totals totals,
            List<TimelinePoint> seconds,
            @Nullable Facts facts) implements StatsMessage {}

    /** A part of what a rebuild counted of a settled round. The last part has the statistics. */
    record Recounted(List<TimelinePoint> seconds, @Nullable RoundStats stats) implements StatsMessage {}

    /** To every task: PostgreSQL has the final statistics, or the round is cancelled. */
    record Finished() implements StatsMessage {}

    static byte[] write(StatsMessage message) {
        if (message instanceof Results results) {
            return tagged(RESULTS, results.digests().array());
        }
        byte tag = KINDS.keySet().stream()
                .filter(kind -> message.getClass().equals(KINDS.get(kind)))
                .findFirst()
                .orElseThrow();
        return tagged(tag, Json.MAPPER.writeValueAsBytes(message));
    }

    static StatsMessage read(byte[] bytes) {
        byte[] body = Arrays.copyOfRange(bytes, 1, bytes.length);
        return bytes[0] == RESULTS
                ? new Results(ByteBuffer.wrap(body))
                : Json.MAPPER.readValue(
                        body, Objects.requireNonNull(KINDS.get(bytes[0]), "an unknown kind of message"));
    }

    private static byte[] tagged(byte tag, byte[] body) {
        return ByteBuffer.allocate(1 + body.length).put(tag).put(body).array();
    }
}
