package io.raincheck.ledger.tally;

import java.util.Arrays;

/**
 * A set of hashes, each with a rank from 0 to 3, in 10 to 15 bytes a member. A member is one {@code long}: the upper
 * 62 bits of its hash, then its rank.
 */
final class Fingerprints {
    static final int ABSENT = -1;

    private static final int RANK_BITS = 2;
    private static final long RANK_MASK = (1 << RANK_BITS) - 1;
    // Segments grow one at a time, so growing never needs the whole set twice, nor one huge array.
    private static final int SEGMENTS = 64;
    private static final int FIRST_SLOTS = 8;
    private static final double MAX_LOAD = 0.8;

    private final long[][] segments = new long[SEGMENTS][FIRST_SLOTS];
    private final int[] sizes = new int[SEGMENTS];

    void add(long hash) {
        raise(hash, 0);
    }

    /** Adds the hash, or lifts it to {@code rank} if it stood lower. Returns its rank before, or {@link #ABSENT}. */
    int raise(long hash, int rank) {
        // Zero marks an empty slot, so it is no member's key.
        long key = hash >>> RANK_BITS == 0 ? RANK_MASK + 1 : hash & ~RANK_MASK;
        int segment = (int) (key >>> RANK_BITS) & (SEGMENTS - 1);
        long[] slots = segments[segment];
        int slot = find(slots, key);
        if (slots[slot] != 0) {
            int before = (int) (slots[slot] & RANK_MASK);
            slots[slot] = key | Math.max(before, rank);
            return before;
        }
        slots[slot] = key | rank;
        if (++sizes[segment] > slots.length * MAX_LOAD) {
            segments[segment] = grown(slots);
        }
        return ABSENT;
    }

    long size() {
        return Arrays.stream(sizes).asLongStream().sum();
    }

    private static long[] grown(long[] slots) {
        long[] larger = new long[slots.length + slots.length / 2];
        for (long member : slots) {
            if (member != 0) {
                larger[find(larger, member & ~RANK_MASK)] = member;
            }
        }
        return larger;
    }

    /** The key's slot, or the empty one where it belongs. */
    private static int find(long[] slots, long key) {
        int slot = (int) (((key >>> 32) * slots.length) >>> 32);
        while (slots[slot] != 0 && (slots[slot] & ~RANK_MASK) != key) {
            slot = slot + 1 == slots.length ? 0 : slot + 1;
        }
        return slot;
    }
}
