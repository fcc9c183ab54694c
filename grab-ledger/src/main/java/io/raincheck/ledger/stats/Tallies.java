package io.raincheck.ledger.stats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.raincheck.contracts.Json;
import io.raincheck.ledger.tally.Facts;
import io.raincheck.ledger.tally.RoundTally;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.processor.StateStoreContext;
import org.apache.kafka.streams.state.StoreBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A counting task's state store: its share of each unfinished round, on the heap. Its changelog is a journal of the
 * digests that were new, so a restore counts them again, and a finished round's memory is free at once.
 */
final class Tallies implements StateStore {
    static final String NAME = "tallies";
    /** Followed by the round's id, a slash and a number from 1. */
    static final String JOURNAL = "journal/";

    private static final String FACTS = "facts/";
    private static final String FINISHED = "finished/";

    private final Map<String, RoundTally> tallies = new HashMap<>();
    private final Map<String, Facts> facts = new HashMap<>();
    private final Map<String, Long> journalLengths = new HashMap<>();
    private final Set<String> finished = new HashSet<>();
    private volatile boolean open;

    /** Takes each change, as a record for the changelog. */
    interface Log {
        void write(String key, byte @Nullable [] value);
    }

    /** The rounds whose facts are known. */
    Set<String> roundIds() {
        return facts.keySet();
    }

    @Nullable
    Facts facts(String roundId) {
        return facts.get(roundId);
    }

    RoundTally tally(String roundId) {
        return tallies.computeIfAbsent(roundId, first -> new RoundTally());
    }

    boolean isFinished(String roundId) {
        return finished.contains(roundId);
    }

    /** Returns whether any digest was new. */
    boolean count(String roundId, byte[] digests, Log log) {
        byte[] news = tally(roundId).countAll(digests);
        if (news.length > 0) {
            log.write(JOURNAL + roundId + "/" + journalLengths.merge(roundId, 1L, Long::sum), news);
        }
        return news.length > 0;
    }

    void define(Facts told, Log log) {
        Facts newest = told.after(facts.get(told.roundId()));
        if (!newest.equals(facts.put(told.roundId(), newest))) {
            log.write(FACTS + told.roundId(), Json.MAPPER.writeValueAsBytes(newest));
        }
    }

    /** Leaves only a mark of the round, which keeps late results from counting it anew. */
    void finish(String roundId, Log log) {
        forget(roundId);
        log.write(FINISHED + roundId, new byte[] {1});
        log.write(FACTS + roundId, null);
    }

    /** Deletes finished rounds' journals from their ends, a part at a time: all at once could outlast the transaction. */
    void deleteSome(int entries, Log log) {
        for (String roundId :
                journalLengths.keySet().stream().filter(finished::contains).toList()) {
            for (long last = journalLengths.getOrDefault(roundId, 0L); last > 0 && entries > 0; last--, entries--) {
                log.write(JOURNAL + roundId + "/" + last, null);
                cut(roundId, last);
            }
        }
    }

    /** Takes a record of the changelog. */
    void restore(String key, byte @Nullable [] value) {
        String[] parts = key.split("/", -1);
        String roundId = parts[1];
        if (key.startsWith(FINISHED)) {
            forget(roundId);
        } else if (key.startsWith(FACTS) && value != null) {
            facts.put(roundId, Json.MAPPER.readValue(value, Facts.class));
        } else if (key.startsWith(JOURNAL) && value != null) {
            journalLengths.merge(roundId, Long.parseLong(parts[2]), Math::max);
            tally(roundId).countAll(value);
        } else if (key.startsWith(JOURNAL)) {
            cut(roundId, Long.parseLong(parts[2]));
        }
    }

    private void cut(String roundId, long entry) {
        journalLengths.computeIfPresent(roundId, (id, length) -> entry == 1 ? null : Math.min(length, entry - 1));
    }

    private void forget(String roundId) {
        finished.add(roundId);
        tallies.remove(roundId);
        facts.remove(roundId);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public void init(StateStoreContext context, StateStore root) {
        context.register(root, (key, value) -> restore(new String(key, UTF_8), value));
        open = true;
    }

    /** After an aborted transaction, Streams closes a store and restores the same object again. */
    @Override
    public void close() {
        open = false;
        tallies.clear();
        facts.clear();
        journalLengths.clear();
        finished.clear();
    }

    @Override
    public boolean persistent() {
        return false;
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    /** Always logged, and never cached. */
    record Builder(Map<String, String> logConfig) implements StoreBuilder<Tallies> {
        @Override
        public Tallies build() {
            return new Tallies();
        }

        @Override
        public String name() {
            return NAME;
        }

        @Override
        public boolean loggingEnabled() {
            return true;
        }

        @Override
        public Builder withLoggingEnabled(Map<String, String> config) {
            return new Builder(config);
        }

        @Override
        public Builder withLoggingDisabled() {
            throw new UnsupportedOperationException("the changelog is the only copy");
        }

        @Override
        public Builder withCachingEnabled() {
            throw new UnsupportedOperationException("the store is in memory");
        }

        @Override
        public Builder withCachingDisabled() {
            return this;
        }
    }
}
