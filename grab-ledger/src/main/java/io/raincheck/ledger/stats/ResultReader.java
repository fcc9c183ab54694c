package io.raincheck.ledger.stats;

import io.raincheck.contracts.Topic;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.ledger.tally.Digest;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * Digests one partition of results and passes them on in batches, by round.
 *
 * <p>A commit can come between any two records, so what waits for its batch is also put in a store. That store is
 * cached: a put costs a copy, and only the last value before each commit reaches the changelog.
 */
final class ResultReader implements Processor<byte[], byte[], String, CounterInput> {
    static final String STORE = "waiting";
    /** Kafka may lose a note of progress, and after a round's last result no other would follow. */
    static final Duration REPEAT_PROGRESS = Duration.ofSeconds(3);

    private static final Duration LONGEST_WAIT = Duration.ofMillis(200);
    private static final int BATCH_BYTES = 2048;
    /** No round has this id. */
    private static final String PROGRESS = "";

    private final Topic<GrabResult> results;
    private final Map<String, byte[]> waiting = new HashMap<>();
    private ProcessorContext<String, CounterInput> context;
    private KeyValueStore<String, byte[]> store;
    private long repeatAtMillis;

    @SuppressWarnings("NullAway.Init")
    ResultReader(Topic<GrabResult> results) {
        this.results = results;
    }

    @Override
    public void init(ProcessorContext<String, CounterInput> context) {
        this.context = context;
        store = context.getStateStore(STORE);
        waiting.clear();
        try (var stored = store.all()) {
            stored.forEachRemaining(entry -> waiting.put(entry.key, entry.value));
        }
        context.schedule(LONGEST_WAIT, PunctuationType.WALL_CLOCK_TIME, this::passAllOn);
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        // First, because an unreadable record leaves by an exception and must still count as passed.
        long nextOffset = context.recordMetadata().orElseThrow().offset() + 1;
        keep(PROGRESS, ByteBuffer.allocate(Long.BYTES).putLong(nextOffset).array());
        GrabResult result = results.read(record.value());
        if (result.outcome().admitted()) {
            add(result.roundId(), Digest.of(result).toBytes());
        }
    }

    private void add(String roundId, byte[] digest) {
        byte[] earlier = waiting.get(roundId);
        byte[] batch = earlier == null
                ? digest
                : ByteBuffer.allocate(earlier.length + digest.length)
                        .put(earlier)
                        .put(digest)
                        .array();
        if (batch.length < BATCH_BYTES) {
            keep(roundId, batch);
        } else {
            waiting.remove(roundId);
            passOn(roundId, new CounterInput.Results(batch));
        }
    }

    private void passAllOn(long nowMillis) {
        byte[] progress = waiting.remove(PROGRESS);
        if (progress == null && nowMillis >= repeatAtMillis) {
            progress = store.get(PROGRESS);
        }
        waiting.forEach((roundId, batch) -> passOn(roundId, new CounterInput.Results(batch)));
        waiting.clear();
        if (progress != null) {
            repeatAtMillis = nowMillis + REPEAT_PROGRESS.toMillis();
            long nextOffset = ByteBuffer.wrap(progress).getLong();
            CounterInput note = new CounterInput.Progress(context.taskId().partition(), nextOffset);
            context.forward(new Record<>(PROGRESS, note, nowMillis));
        }
    }

    private void keep(String key, byte[] value) {
        waiting.put(key, value);
        store.put(key, value);
    }

    private void passOn(String key, CounterInput note) {
        store.put(key, null);
        context.forward(new Record<>(key, note, context.currentSystemTimeMs()));
    }
}
