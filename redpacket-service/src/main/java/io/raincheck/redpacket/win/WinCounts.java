package io.raincheck.redpacket.win;

import io.raincheck.platform.postgres.IndexedTransactions;
import java.util.BitSet;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Counts a round's wins for callers that ask again and again. Packets are won in the order of their numbers and stay
 * won, so a range of numbers that was once full is never read again.
 */
@Component
public final class WinCounts {
    private static final int RANGE = 4096;
    private static final int MAX_DRAWS = 10_000;

    private record Range(int index, int wins) {}

    private final JdbcClient jdbc;
    private final IndexedTransactions indexed;
    private final Map<UUID, BitSet> fullRanges = new ConcurrentHashMap<>();

    WinCounts(JdbcClient jdbc, IndexedTransactions indexed) {
        this.jdbc = jdbc;
        this.indexed = indexed;
    }

    /** How many of the round's first {@code packets} packets the ledger holds. */
    public int among(String roundId, UUID drawId, int packets) {
        var full = (BitSet) fullRanges.getOrDefault(drawId, new BitSet()).clone();
        int ranges = (packets + RANGE - 1) / RANGE;
        int wins = full.get(0, ranges).stream()
                .map(index -> Math.min(RANGE, packets - index * RANGE))
                .sum();
        for (Range range : indexed.run(() -> jdbc.sql("""
                SELECT i, (SELECT count(*) FROM (
                    SELECT FROM redpacket.wins
                    WHERE round_id = :round AND packet > i * :range AND packet <= least((i + 1) * :range, :packets)
                    ORDER BY packet) w)
                FROM unnest(:indexes) AS i
                """)
                .param("round", roundId)
                .param("range", RANGE)
                .param("packets", packets)
                .param(
                        "indexes",
                        IntStream.range(0, ranges)
                                .filter(index -> !full.get(index))
                                .toArray())
                .query((row, i) -> new Range(row.getInt(1), row.getInt(2)))
                .list())) {
            wins += range.wins();
            full.set(range.index(), range.wins() == RANGE);
        }
        if (fullRanges.size() >= MAX_DRAWS) {
            fullRanges.clear();
        }
        fullRanges.put(drawId, full);
        return wins;
    }
}
