package io.raincheck.system.faults;

import java.time.Duration;
import java.util.List;
import java.util.Random;

/** One fault while it lasts: what it can reach, its share of the seed, and a watch on how far the work falls behind. */
final class Strike implements AutoCloseable {
    private static final Duration SAMPLE = Duration.ofMillis(25);

    final Site site;
    final Random random;
    private final List<Lag> lags;
    private final Loop sampler;

    Strike(Site site, Random random, List<Lag> lags) {
        this.site = site;
        this.random = random;
        this.lags = lags;
        this.sampler = new Loop("lags", SAMPLE, this::sample);
    }

    /** Leaves things as they are for a time that the seed picks. */
    void hold(int leastMillis, int mostMillis) {
        Waits.pass(Duration.ofMillis(random.nextInt(leastMillis, mostMillis)));
    }

    /** Waits until all the work that is due now is done. */
    void awaitCaughtUp() {
        long now = sample();
        lags.forEach(lag -> Waits.until(lag.name + " to catch up", () -> lag.caughtUpWith(now)));
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private synchronized long sample() {
        long now = System.nanoTime();
        lags.forEach(lag -> lag.sample(now));
        return now;
    }

    @Override
    public void close() {
        sampler.close();
    }
}
