package io.raincheck.system.faults;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;

/** One fault while it lasts: what it can reach, its share of the seed, and a watch on how far the work falls behind. */
final class Strike implements AutoCloseable {
    private static final Duration SAMPLE = Duration.ofMillis(25);
    private static final int CUTS = 5;

    final Site site;
    final Random random;

    /** The id of the round or sale that is under way. */
    final String subject;

    private final Load load;
    private final List<Lag> lags;
    private final Loop sampler;

    private Strike(Site site, Random random, Load load) {
        this.site = site;
        this.random = random;
        this.subject = load.id();
        this.load = load;
        this.lags = load.lags();
        this.sampler = new Loop("lags", SAMPLE, this::sample);
    }

    /** Inflicts the fault, and gives the lags once every process is back at work and has caught up. */
    static List<Lag> land(Fault fault, Site site, Random random, Load load) {
        try (var strike = new Strike(site, random, load)) {
            fault.inflict(strike);
            strike.awaitCaughtUp();
            site.awaitWhole();
            strike.awaitCaughtUp();
            return strike.lags;
        }
    }

    /** Only for the faults of grabs. */
    Rain rain() {
        return (Rain) load;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Does {@link Link#cut} several times. */
    void cutReplies(Link link, Predicate<String> command, Predicate<String> reply) {
        for (int i = 0; i < CUTS; i++) {
            link.cut(command, reply);
            hold(0, 200);
        }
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
