package io.raincheck.redpacket.grab;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.platform.kafka.Received;
import io.raincheck.redpacket.pool.Pool;
import io.raincheck.redpacket.pool.Ticket;
import io.raincheck.redpacket.round.RoundStore;
import io.raincheck.redpacket.round.StoredRound;
import io.raincheck.redpacket.win.WinStore;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** Says what a replay of requests would do, without deciding any. */
@Component
final class GrabPreview {
    static final String REPEATED_WIN = "won before: the same packet again";
    static final String REPEATED_LOSS = "lost before: the same answer again";

    private final GrabWorker worker;
    private final RoundStore rounds;
    private final WinStore winStore;
    private final Pool pool;

    GrabPreview(GrabWorker worker, RoundStore rounds, WinStore winStore, Pool pool) {
        this.worker = worker;
        this.rounds = rounds;
        this.winStore = winStore;
        this.pool = pool;
    }

    static String notAdmitted(Outcome refusal) {
        return "not admitted: " + refusal;
    }

    Map<String, Long> of(List<Received<GrabRequest>> batch) {
        var effects = new TreeMap<String, Long>();
        Set<String> blocked = worker.blocked(batch);
        Set<GrabRequest> won =
                winStore.find(batch.stream().map(Received::value).toList()).keySet();
        GrabWorker.byRound(batch).forEach((id, requests) -> {
            StoredRound round = rounds.find(id).orElse(null);
            if (round == null) {
                effects.merge(notAdmitted(Outcome.UNKNOWN_ROUND), (long) requests.size(), Long::sum);
                return;
            }
            List<Ticket> tickets = GrabWorker.tickets(round, requests, blocked);
            List<Boolean> lost = pool.remembersLoss(round, tickets);
            for (int i = 0; i < tickets.size(); i++) {
                Ticket ticket = tickets.get(i);
                effects.merge(
                        effect(ticket, won.contains(ticket.request()), lost.get(i) && !round.finished()),
                        1L,
                        Long::sum);
            }
        });
        return effects;
    }

    private static String effect(Ticket ticket, boolean won, boolean lost) {
        if (won || lost) {
            return won ? REPEATED_WIN : REPEATED_LOSS;
        }
        return ticket.refusal() != null ? notAdmitted(ticket.refusal()) : "decided for the first time: may win";
    }
}
