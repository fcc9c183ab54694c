package io.raincheck.redpacket.grab;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.platform.kafka.Received;
import io.raincheck.redpacket.Service;
import io.raincheck.redpacket.packet.PacketStore;
import io.raincheck.redpacket.pool.Pool;
import io.raincheck.redpacket.pool.PoolKeeper;
import io.raincheck.redpacket.round.RoundStore;
import io.raincheck.redpacket.round.StoredRound;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Lets the tests of other packages step the worker. */
public final class Worker {
    private Worker() {}

    public static List<GrabResult> answer(Service service, List<Received<GrabRequest>> batch) {
        return service.bean(GrabWorker.class).answer(batch);
    }

    /** One pass over a batch of one round. It commits only if the batch was answered. */
    public static List<Runnable> steps(
            Service service, List<Received<GrabRequest>> batch, Consumer<List<GrabResult>> announce, Runnable commit) {
        StoredRound round =
                service.bean(RoundStore.class).get(batch.get(0).value().roundId());
        if (round.finished() || !round.poolReady()) {
            return List.of();
        }
        Pool pool = service.bean(Pool.class);
        var proposals = new ArrayList<Proposal>();
        var confirmed = new ArrayList<Proposal>();
        return List.of(
                () -> {},
                () -> pool.decide(round, GrabWorker.tickets(round, batch, Set.of()))
                        .ifPresentOrElse(
                                decisions -> proposals.add(
                                        Proposal.of(round, decisions, service.bean(PacketStore.class), Instant.now())),
                                () -> service.bean(PoolKeeper.class).replace(round)),
                () -> {
                    Confirmation.Verdict verdict =
                            service.bean(Confirmation.class).confirm(proposals);
                    confirmed.addAll(verdict.confirmed());
                    for (Proposal wrong : verdict.contradicted()) {
                        pool.forgetLosses(round, wrong.decisions());
                        service.bean(PoolKeeper.class).replace(round);
                    }
                },
                () -> confirmed.forEach(proposal -> announce.accept(proposal.results())),
                () -> confirmed.forEach(proposal -> commit.run()));
    }
}
