package io.raincheck.ledger.stats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.raincheck.contracts.Json;
import io.raincheck.contracts.round.Round;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.state.KeyValueStore;

/** What a counting task keeps in RocksDB. Tallies live in memory, and the store has the journals that restore them. */
final class TallyStore {
    static final String NAME = "tallies";

    private static final String DEFINITION = "definition/";
    private static final String FINISHED = "finished/";
    private static final String PROGRESS = "progress/";

    private final KeyValueStore<String, byte[]> store;

    /** The newest revision of a round, and when its budget last changed. */
    record Definition(Round round, Instant definedAt) {}

    TallyStore(KeyValueStore<String, byte[]> store) {
        this.store = store;
    }

    Map<String, Definition> definitions() {
        Map<String, Definition> definitions = new HashMap<>();
        scan(DEFINITION, (roundId, json) -> definitions.put(roundId, Json.MAPPER.readValue(json, Definition.class)));
        return definitions;
    }

    void define(Definition definition) {
        store.put(DEFINITION + definition.round().roundId(), Json.MAPPER.writeValueAsBytes(definition));
    }

    /** By partition of the results topic, the offset below which all is counted. */
    Map<Integer, Long> progress() {
        Map<Integer, Long> progress = new HashMap<>();
        scan(
                PROGRESS,
                (partition, offset) ->
                        progress.put(Integer.valueOf(partition), Long.valueOf(new String(offset, UTF_8))));
        return progress;
    }

    void advance(CounterInput.Progress progress) {
        store.put(
                PROGRESS + progress.partition(),
                Long.toString(progress.nextOffset()).getBytes(UTF_8));
    }

    /** Finds the journals as they stand. Call it once for a task. */
    Journals journals() {
        return new Journals(store, this::isFinished);
    }

    boolean isFinished(String roundId) {
        return store.get(FINISHED + roundId) != null;
    }

    /** Leaves only a mark of the round, which keeps replays from counting it anew. */
    void finish(String roundId) {
        store.put(FINISHED + roundId, new byte[] {1});
        store.put(DEFINITION + roundId, null);
    }

    private void scan(String prefix, BiConsumer<String, byte[]> reader) {
        try (var entries = store.prefixScan(prefix, new StringSerializer())) {
            entries.forEachRemaining(entry -> reader.accept(entry.key.substring(prefix.length()), entry.value));
        }
    }
}
