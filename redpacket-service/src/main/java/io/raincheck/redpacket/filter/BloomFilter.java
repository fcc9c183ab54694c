package io.raincheck.redpacket.filter;

/**
 * A set of hashes in two bytes each. It never denies one that was added, and when full claims about one in 200 of the
 * others. One thread may add while others read.
 */
public final class BloomFilter {
    private static final int HASHES_PER_WORD = 4;

    private final long[] words;

    public BloomFilter(long capacity) {
        words = new long[Math.toIntExact(capacity / HASHES_PER_WORD + 1)];
    }

    public void add(long hash) {
        long mixed = mix(hash);
        words[word(mixed)] |= bits(mixed);
    }

    public boolean mayHold(long hash) {
        long mixed = mix(hash);
        return (~words[word(mixed)] & bits(mixed)) == 0;
    }

    private int word(long mixed) {
        return (int) ((mixed >>> 32) % words.length);
    }

    /** Five bits of one word, so that a look-up reads memory once. A shift uses the low six bits of its distance. */
    private static long bits(long mixed) {
        long bits = 0;
        for (int shift = 0; shift < 30; shift += 6) {
            bits |= 1L << (int) (mixed >>> shift);
        }
        return bits;
    }

    private static long mix(long hash) {
        long mixed = (hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L;
        return mixed ^ (mixed >>> 32);
    }
}
