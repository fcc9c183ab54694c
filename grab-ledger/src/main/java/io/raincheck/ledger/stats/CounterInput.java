package io.raincheck.ledger.stats;

import io.raincheck.contracts.Json;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.contracts.round.TimelinePoint;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.jspecify.annotations.Nullable;

/** What the readers of the input topics pass on to the task that counts a round. */
sealed interface CounterInput {
    Serde<CounterInput> SERDE = Serdes.serdeFrom((topic, note) -> note.toBytes(), (topic, bytes) -> read(bytes));

    byte[] toBytes();

    /** Digests of one round's results, one after another. */
    final class Results implements CounterInput {
        private static final byte TAG = 1;

        final byte[] digests;

        Results(byte[] digests) {
            this.digests = digests;
        }

        @Override
        public byte[] toBytes() {
            return tagged(TAG, digests);
        }
    }

    /** A record of the rounds topic. */
    record Revision(Round round) implements CounterInput {
        private static final byte TAG = 2;

        @Override
        public byte[] toBytes() {
            return tagged(TAG, Json.MAPPER.writeValueAsBytes(round));
        }
    }

    /** To every counting task: all results of the partition below {@code nextOffset} came before this note. */
    record Progress(int partition, long nextOffset) implements CounterInput {
        private static final byte TAG = 3;

        @Override
        public byte[] toBytes() {
            return ByteBuffer.allocate(1 + Integer.BYTES + Long.BYTES)
                    .put(TAG)
                    .putInt(partition)
                    .putLong(nextOffset)
                    .array();
        }
    }

    /** A part of what a rebuild counted of a settled round. The last part has the statistics. */
    record Recounted(List<TimelinePoint> seconds, @Nullable RoundStats stats) implements CounterInput {
        private static final byte TAG = 4;

        @Override
        public byte[] toBytes() {
            return tagged(TAG, Json.MAPPER.writeValueAsBytes(this));
        }
    }

    private static byte[] tagged(byte tag, byte[] body) {
        return ByteBuffer.allocate(1 + body.length).put(tag).put(body).array();
    }

    private static CounterInput read(byte[] bytes) {
        var body = ByteBuffer.wrap(Arrays.copyOfRange(bytes, 1, bytes.length));
        return switch (bytes[0]) {
            case Results.TAG -> new Results(body.array());
            case Revision.TAG -> new Revision(Json.MAPPER.readValue(body.array(), Round.class));
            case Progress.TAG -> new Progress(body.getInt(), body.getLong());
            case Recounted.TAG -> Json.MAPPER.readValue(body.array(), Recounted.class);
            default -> throw new IllegalArgumentException("unknown kind of note: " + bytes[0]);
        };
    }
}
