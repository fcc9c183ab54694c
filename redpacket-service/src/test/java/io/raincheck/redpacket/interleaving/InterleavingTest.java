package io.raincheck.redpacket.interleaving;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.redpacket.SteppedRound;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Steps real workers, rebuilders and a settler through Redis and PostgreSQL on one thread, in an order that a seed
 * picks. {@code -Dseeds=10000} runs more seeds, and {@code -DfirstSeed=N -Dseeds=1} replays one.
 */
class InterleavingTest extends SteppedRound {
    private static final int FIRST_SEED = Integer.getInteger("firstSeed", 1);
    private static final int SEEDS = Integer.getInteger("seeds", 200);

    @Test
    void thePromisesHoldInEveryOrderOfSteps() {
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            run(id + "-" + seed, seed);
        }
    }

    @Test
    void aSeedReplaysItsExactInterleaving() {
        for (int seed = 1; seed <= 4; seed++) {
            assertThat(run(id + "-again-" + seed, seed)).isNotEmpty().isEqualTo(run(id + "-" + seed, seed));
        }
    }

    private static List<String> run(String roundId, int seed) {
        CLOCK.set(START);
        var rain = new Rain(SERVICE, CLOCK, roundId, seed);
        try {
            rain.run();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    "Seed " + seed + " failed: " + e.getMessage() + "\n" + String.join("\n", rain.trace()), e);
        }
        return rain.trace();
    }
}
