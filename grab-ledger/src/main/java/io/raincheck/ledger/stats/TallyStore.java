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

/**
 * What a counting task keeps in RocksDB. Tallies live in memory; the store has the journal that restores them, one
 * entry for each batch and not each request.
 */
final class TallyStore {
    static final String NAME = "tallies";

    private static final String DEFINITION = "definition/";
    private static final String FINISHED = "finished/";
    private static final String JOURNAL = "journal/";
    private static final String PROGRESS = "progress/";
    // Entry numbers of one length sort in the order in which they were written.
    private static final long FIRST_ENTRY = 1_000_000_000_000L;
    private static final int MAX_DELETES_AT_ONCE = 10_000;

    private final KeyValueStore<String, byte[]> store;
    private final Map<String, Long> journalLengths = new HashMap<>();
    private final Map<String, Long> leftToDelete = new HashMap<>();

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

    void advance(Note.Progress progress) {
        store.put(
                PROGRESS + progress.partition(),
                Long.toString(progress.nextOffset()).getBytes(UTF_8));
    }

    /** Gives each unfinished round's digests in order. Call it once, before anything is appended. */
    void replayJournals(BiConsumer<String, byte[]> reader) {
        Map<String, Boolean> finished = new HashMap<>();
        scan(JOURNAL, (entry, digests) -> {
            String roundId = entry.substring(0, entry.indexOf('/'));
            if (finished.computeIfAbsent(roundId, this::isFinished)) {
                leftToDelete.merge(roundId, 1L, Long::sum);
            } else {
                journalLengths.merge(roundId, 1L, Long::sum);
                reader.accept(roundId, digests);
            }
        });
    }

    void append(String roundId, byte[] digests) {
        store.put(journalKey(roundId, journalLengths.merge(roundId, 1L, Long::sum)), digests);
    }

    boolean isFinished(String roundId) {
        return store.get(FINISHED + roundId) != null;
    }

    /** Leaves only a mark of the round, which keeps replays from counting it anew. */
    void finish(String roundId) {
        store.put(FINISHED + roundId, new byte[] {1});
        store.put(DEFINITION + roundId, null);
        Long length = journalLengths.remove(roundId);
        if (length != null) {
            leftToDelete.put(roundId, length);
        }
    }

    /** Deletes finished journals from their ends, few enough entries at a time to fit a transaction. */
    void deleteSomeFinishedEntries() {
        for (int i = 0; i < MAX_DELETES_AT_ONCE && !leftToDelete.isEmpty(); i++) {
            var journal = leftToDelete.entrySet().iterator().next();
            store.put(journalKey(journal.getKey(), journal.getValue()), null);
            leftToDelete.compute(journal.getKey(), (roundId, left) -> left == 1 ? null : left - 1);
        }
    }

    private static String journalKey(String roundId, long entry) {
        return JOURNAL + roundId + "/" + (FIRST_ENTRY + entry);
    }

    private void scan(String prefix, BiConsumer<String, byte[]> reader) {
        try (var entries = store.prefixScan(prefix, new StringSerializer())) {
            entries.forEachRemaining(entry -> reader.accept(entry.key.substring(prefix.length()), entry.value));
        }
    }
}
