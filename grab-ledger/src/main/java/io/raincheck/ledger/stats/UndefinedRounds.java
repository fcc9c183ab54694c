package io.raincheck.ledger.stats;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The round ids that have results but no definition. Results may overtake their round, but not by long. */
final class UndefinedRounds {
    static final Duration PATIENCE = Duration.ofHours(1);
    static final int MAX_ROUNDS = 10_000;

    private static final Logger LOG = LoggerFactory.getLogger(UndefinedRounds.class);
    private static final long JUST_ADDED = -1;

    private final Map<String, Long> sinceMillis = new LinkedHashMap<>();

    void add(String roundId) {
        sinceMillis.putIfAbsent(roundId, JUST_ADDED);
    }

    void remove(String roundId) {
        sinceMillis.remove(roundId);
    }

    /** Gives up those that have waited too long, and the oldest of too many. */
    void expire(long nowMillis, Consumer<String> discard) {
        sinceMillis.replaceAll((roundId, since) -> since == JUST_ADDED ? nowMillis : since);
        int before = sinceMillis.size();
        for (var oldestFirst = sinceMillis.entrySet().iterator(); oldestFirst.hasNext(); ) {
            var stray = oldestFirst.next();
            if (sinceMillis.size() <= MAX_ROUNDS && nowMillis - stray.getValue() < PATIENCE.toMillis()) {
                break;
            }
            discard.accept(stray.getKey());
            oldestFirst.remove();
        }
        if (sinceMillis.size() < before) {
            LOG.warn("Dropped the results of {} round ids that no round has", before - sinceMillis.size());
        }
    }
}
