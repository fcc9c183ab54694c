package io.raincheck.ledger.tally;

import io.raincheck.contracts.round.TimelinePoint;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** A round's totals second by second, and which seconds changed since they were last taken. */
final class Timeline {
    private final Map<Long, Second> seconds = new HashMap<>();
    private final Queue<Second> changed = new ArrayDeque<>();

    private static final class Second {
        final long start;
        long requests;
        long won;
        long cashWon;
        boolean queued;

        Second(long start) {
            this.start = start;
        }
    }

    void add(long start, int requests, int won, long cashWon) {
        Second second = seconds.computeIfAbsent(start, Second::new);
        second.requests += requests;
        second.won += won;
        second.cashWon += cashWon;
        if (!second.queued) {
            second.queued = true;
            changed.add(second);
        }
    }

    List<TimelinePoint> takeChanged(String roundId, int limit) {
        List<TimelinePoint> points = new ArrayList<>();
        while (points.size() < limit && !changed.isEmpty()) {
            Second second = changed.remove();
            second.queued = false;
            points.add(new TimelinePoint(
                    roundId, Instant.ofEpochSecond(second.start), second.requests, second.won, second.cashWon));
        }
        return points;
    }
}
