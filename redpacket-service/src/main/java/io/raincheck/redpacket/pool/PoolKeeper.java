package io.raincheck.redpacket.pool;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.raincheck.platform.task.TaskGuard;
import io.raincheck.platform.task.TaskRunningException;
import io.raincheck.redpacket.round.RoundLocks;
import io.raincheck.redpacket.round.RoundStore;
import io.raincheck.redpacket.round.StoredRound;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Gives each round a pool in Redis, a new one whenever the old is wrong, and takes it away at the end. */
@Component
public final class PoolKeeper {
    private static final Logger log = LoggerFactory.getLogger(PoolKeeper.class);
    private static final Duration WORKER_PATIENCE = Duration.ofSeconds(8);

    private final RoundStore rounds;
    private final RoundLocks locks;
    private final PoolLoader loader;
    private final TaskGuard guard;
    private final Counter rebuilds;

    PoolKeeper(RoundStore rounds, RoundLocks locks, PoolLoader loader, TaskGuard guard, MeterRegistry meters) {
        this.rounds = rounds;
        this.locks = locks;
        this.loader = loader;
        this.guard = guard;
        this.rebuilds = meters.counter("raincheck.pool.rebuilds");
    }

    /** Replaces the pool that was {@code seen} absent or wrong, or waits for whoever is doing so. */
    public void replace(StoredRound seen) {
        replace(seen, WORKER_PATIENCE);
    }

    /** Loads pools before their first grab, and drops those of finished rounds. */
    public void tend() {
        for (StoredRound round : rounds.withPoolsToTend()) {
            if (round.finished()) {
                loader.dropAll(round);
                rounds.poolDropped(round.id());
                continue;
            }
            try {
                replace(round, Duration.ZERO);
            } catch (TaskRunningException e) {
                log.debug("The pool of {} is being loaded elsewhere", round.id());
            }
        }
    }

    private void replace(StoredRound seen, Duration patience) {
        guard.run(
                "pool:" + seen.id(),
                patience,
                () -> disown(seen).map(this::load).orElse("already loaded"));
    }

    /** Takes a new epoch for the round, unless it has a newer pool by now or needs none. */
    Optional<StoredRound> disown(StoredRound seen) {
        if (!stillNeeded(seen, rounds.get(seen.id()))) {
            return Optional.empty();
        }
        return locks.exclusively(seen.id(), () -> {
            StoredRound round = rounds.get(seen.id());
            if (!stillNeeded(seen, round)) {
                return Optional.empty();
            }
            if (round.poolReady()) {
                log.warn("Redis has lost data of round {}; rebuilding its pool from the ledger", round.id());
                rebuilds.increment();
            }
            // Also when a load was under way: its holder may be frozen, and keeps its own keys to wake up to.
            rounds.newEpoch(round.id());
            return Optional.of(rounds.get(round.id()));
        });
    }

    private static boolean stillNeeded(StoredRound seen, StoredRound now) {
        return !now.finished() && (!now.poolReady() || (seen.poolReady() && seen.epoch() == now.epoch()));
    }

    String load(StoredRound round) {
        if (loader.load(round) && rounds.activate(round)) {
            return "loaded " + round.round().packets() + " packets as epoch " + round.epoch();
        }
        loader.drop(round);
        return "gave up epoch " + round.epoch() + ": Redis lost data meanwhile, or the round changed";
    }
}
