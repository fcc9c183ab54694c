package io.raincheck.ledger.stats;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** How far a counting task has got through the results topic, and so whether a settled round is fully counted. */
final class Progress {
    static final Duration PATIENCE = Duration.ofSeconds(5);

    private final ResultsLog log;
    private final Map<Integer, Long> nextOffsets;
    private final Map<Integer, Long> movedAtMillis = new HashMap<>();
    private final Map<Map<Integer, Long>, Long> askedAtMillis = new HashMap<>();

    Progress(ResultsLog log, Map<Integer, Long> nextOffsets) {
        this.log = log;
        this.nextOffsets = nextOffsets;
    }

    /** Returns whether the note was news. Readers repeat theirs, and a repeat is no movement. */
    boolean advance(CounterInput.Progress note, long nowMillis) {
        Long before = nextOffsets.put(note.partition(), note.nextOffset());
        if (before != null && before == note.nextOffset()) {
            return false;
        }
        movedAtMillis.put(note.partition(), nowMillis);
        return true;
    }

    /** Asks the topic itself only about partitions that have stood still short of their end for a while. */
    boolean hasPassed(Map<Integer, Long> endOffsets, long nowMillis) {
        Map<Integer, Long> behind = new HashMap<>();
        long quietSince = askedAtMillis.computeIfAbsent(endOffsets, first -> nowMillis);
        for (var end : endOffsets.entrySet()) {
            long next = nextOffsets.getOrDefault(end.getKey(), 0L);
            if (next < end.getValue()) {
                behind.put(end.getKey(), next);
                quietSince = Math.max(quietSince, movedAtMillis.getOrDefault(end.getKey(), 0L));
            }
        }
        boolean passed = behind.isEmpty();
        if (!passed && nowMillis - quietSince >= PATIENCE.toMillis()) {
            askedAtMillis.put(endOffsets, nowMillis);
            passed = log.isEmptyBetween(behind, endOffsets);
        }
        if (passed) {
            askedAtMillis.remove(endOffsets);
        }
        return passed;
    }
}
