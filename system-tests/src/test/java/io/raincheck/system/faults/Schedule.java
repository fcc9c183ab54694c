package io.raincheck.system.faults;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** Which faults a seed plays. */
final class Schedule {
    private Schedule() {}

    /**
     * The seeds, from 1, are dealt from one shuffled deck of the kinds after another. A run of seeds therefore meets
     * every kind equally often, and a seed gets the same hand when it is played alone.
     */
    static List<Fault> deal(long seed, int count, Collection<Fault> kinds) {
        return LongStream.range((seed - 1) * count, seed * count)
                .mapToObj(card -> {
                    var deck = new ArrayList<>(kinds);
                    Collections.shuffle(deck, new Random(spread(card / deck.size())));
                    return deck.get((int) (card % deck.size()));
                })
                .toList();
    }

    /** {@link Random} starts nearly alike for seeds that lie close together. */
    static long spread(long seed) {
        return new SplittableRandom(seed).nextLong();
    }
}
