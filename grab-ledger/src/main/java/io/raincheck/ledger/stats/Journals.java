package io.raincheck.ledger.stats;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Each round's digests, from which a new task restores its tally: one entry for a batch, numbered from 1. A journal is
 * read and deleted a part at a time, because all of a large one would outlast the transaction.
 */
final class Journals {
    private static final Logger LOG = LoggerFactory.getLogger(Journals.class);
    private static final String PREFIX = "journal/";
    /** Sorts right after the slash, so it bounds all keys that have a slash in its place. */
    private static final char AFTER_SLASH = '0';

    private static final String END = "journal" + AFTER_SLASH;
    // Numbers of one length sort in the order in which they were written.
    private static final long NUMBER_BASE = 1_000_000_000_000L;
    private static final int DELETES_WORTH_A_FLUSH = 1_000;

    private final KeyValueStore<String, byte[]> store;
    private final Map<String, Long> lengths = new HashMap<>();
    private final Map<String, Long> nextUnread = new HashMap<>();
    private final Map<String, Long> leftToDelete = new HashMap<>();
    private long deletedSinceFlush;

    Journals(KeyValueStore<String, byte[]> store, Predicate<String> isFinished) {
        this.store = store;
        String key = firstKey(store.range(PREFIX, END));
        while (key != null) {
            String roundId = key.substring(PREFIX.length(), key.lastIndexOf('/'));
            String bound = PREFIX + roundId + AFTER_SLASH;
            String last = String.valueOf(firstKey(store.reverseRange(key, bound)));
            lengths.put(roundId, Long.parseLong(last.substring(last.lastIndexOf('/') + 1)) - NUMBER_BASE);
            nextUnread.put(roundId, 1L);
            if (isFinished.test(roundId)) {
                discard(roundId);
            }
            key = firstKey(store.range(bound, END));
        }
    }

    Set<String> roundIds() {
        return Set.copyOf(lengths.keySet());
    }

    /** Makes {@link #readSome} give the round's journal from its start. */
    void rewind(String roundId) {
        if (lengths.containsKey(roundId)) {
            nextUnread.put(roundId, 1L);
        }
    }

    void append(String roundId, byte[] digests) {
        // A discarded journal goes on from what is left of it, or its deletion would take the new entries too.
        Long left = leftToDelete.remove(roundId);
        if (left != null) {
            lengths.put(roundId, left);
        }
        store.put(key(roundId, lengths.merge(roundId, 1L, Long::sum)), digests);
    }

    /** Whether {@link #readSome} has more to give of this round. What is appended meanwhile, it gives too. */
    boolean hasUnread(String roundId) {
        return nextUnread.containsKey(roundId);
    }

    /** Gives about so many entries, each round's in order. Rounds take turns, so a large one holds up no other. */
    void readSome(int entries, BiConsumer<String, byte[]> reader) {
        Map<String, Integer> gaps = new HashMap<>();
        for (int read = 0; read < entries && !nextUnread.isEmpty(); ) {
            for (String roundId : List.copyOf(nextUnread.keySet())) {
                long number = nextUnread.getOrDefault(roundId, 0L);
                byte[] digests = store.get(key(roundId, number));
                if (digests == null) {
                    gaps.merge(roundId, 1, Integer::sum);
                } else {
                    reader.accept(roundId, digests);
                }
                nextUnread.compute(roundId, (id, next) -> number < lengths.getOrDefault(id, 0L) ? number + 1 : null);
                read++;
            }
        }
        gaps.forEach((roundId, lost) -> LOG.warn(
                "Round {}: its journal has lost {} entries, so its figures may be low; run stats rebuild.",
                roundId,
                lost));
    }

    /** Leaves the round's entries to {@link #deleteSome}. */
    void discard(String roundId) {
        nextUnread.remove(roundId);
        Long length = lengths.remove(roundId);
        if (length != null) {
            leftToDelete.put(roundId, length);
        }
    }

    /** Deletes from the ends, so what an interrupted deletion leaves is still numbered from 1. */
    void deleteSome(int entries) {
        for (int i = 0; i < entries && !leftToDelete.isEmpty(); i++, deletedSinceFlush++) {
            var journal = leftToDelete.entrySet().iterator().next();
            store.put(key(journal.getKey(), journal.getValue()), null);
            leftToDelete.compute(journal.getKey(), (roundId, left) -> left == 1 ? null : left - 1);
        }
        if (leftToDelete.isEmpty() && deletedSinceFlush >= DELETES_WORTH_A_FLUSH) {
            deletedSinceFlush = 0;
            JournalTuning.causeFlush(store);
        }
    }

    private static String key(String roundId, long number) {
        return PREFIX + roundId + "/" + (NUMBER_BASE + number);
    }

    private static @Nullable String firstKey(KeyValueIterator<String, byte[]> entries) {
        try (entries) {
            return entries.hasNext() ? entries.next().key : null;
        }
    }
}
