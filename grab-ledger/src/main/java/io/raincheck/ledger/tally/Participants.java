package io.raincheck.ledger.tally;

import org.jspecify.annotations.Nullable;

/** Counts distinct users: all of them up to a million, then a sample of one in 16, with a standard error under 0.4%. */
final class Participants {
    private static final int EXACT_UP_TO = 1_000_000;
    private static final int ONE_IN = 16;
    // Past the bits that pick a segment of the set, so that the sample spreads over all of them.
    private static final int SAMPLE_SHIFT = 8;

    private final Fingerprints sample = new Fingerprints();
    private @Nullable Fingerprints all = new Fingerprints();
    private long counted;

    void add(long user) {
        if ((user >>> SAMPLE_SHIFT) % ONE_IN == 0) {
            sample.add(user);
        }
        if (all != null && all.raise(user, 0) == Fingerprints.ABSENT && ++counted > EXACT_UP_TO) {
            all = null;
        }
    }

    long count() {
        return all != null ? counted : Math.max(counted, sample.size() * ONE_IN);
    }
}
