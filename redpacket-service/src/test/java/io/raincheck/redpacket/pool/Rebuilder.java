package io.raincheck.redpacket.pool;

import io.raincheck.redpacket.Service;
import io.raincheck.redpacket.round.RoundStore;
import io.raincheck.redpacket.round.StoredRound;
import java.util.ArrayList;
import java.util.List;

/** Lets the tests of other packages step the pool's keeper. */
public final class Rebuilder {
    private Rebuilder() {}

    /** The load of a pool that is due, without the lease: a holder that freezes loses it anyway. */
    public static List<Runnable> steps(Service service, String roundId) {
        PoolKeeper keeper = service.bean(PoolKeeper.class);
        RoundStore rounds = service.bean(RoundStore.class);
        StoredRound seen = rounds.get(roundId);
        if (seen.poolReady()) {
            return List.of();
        }
        var disowned = new ArrayList<StoredRound>();
        return List.of(() -> keeper.disown(roundId).ifPresent(disowned::add), () -> disowned.forEach(keeper::load));
    }
}
