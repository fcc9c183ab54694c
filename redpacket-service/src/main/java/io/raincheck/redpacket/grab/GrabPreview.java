package io.raincheck.redpacket.grab;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.platform.kafka.Received;
import io.raincheck.redpacket.pool.Pool;
import io.raincheck.redpacket.pool.Ticket;
import io.raincheck.redpacket.pool.Tries;
import io.raincheck.redpacket.win.WinStore;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Says what a replay of requests would do, without deciding any. */
@Component
final class GrabPreview {
    static final String REPEATED_WIN = "won before: the same packet again";
    static final String REPEATED_LOSS = "lost before: the same answer again";

    private final Tickets tickets;
    private final WinStore winStore;
    private final Tries tries;
    private final Pool pool;

    GrabPreview(Tickets tickets, WinStore winStore, Tries tries, Pool pool) {
        this.tickets = tickets;
        this.winStore = winStore;
        this.tries = tries;
        this.pool = pool;
    }

    static String notAdmitted(Outcome refusal) {
        return "not admitted: " + refusal;
    }

    Map<String, Long> of(List<Received<GrabRequest>> batch) {
        var effects = new TreeMap<String, Long>();
        List<Ticket> known = tickets.of(batch);
        if (known.size() < batch.size()) {
            effects.put(notAdmitted(Outcome.UNKNOWN_ROUND), (long) batch.size() - known.size());
        }
        Set<GrabRequest> won =
                winStore.find(known.stream().map(Ticket::request).toList()).keySet();
        var lostAtPool = new HashSet<Integer>();
        known.stream()
                .collect(Collectors.groupingBy(ticket -> ticket.round().id()))
                .values()
                .forEach(share -> lostAtPool.addAll(
                        pool.losses(share.get(0).round(), share).keySet()));
        List<Tries.Seen> seen = tries.peek(known);
        for (int i = 0; i < known.size(); i++) {
            Ticket ticket = known.get(i);
            Tries.Seen was = lostAtPool.contains(ticket.position()) ? Tries.Seen.LOST : seen.get(i);
            effects.merge(won.contains(ticket.request()) ? REPEATED_WIN : effect(ticket, was), 1L, Long::sum);
        }
        return effects;
    }

    private static String effect(Ticket ticket, Tries.Seen seen) {
        if (seen == Tries.Seen.LOST && !ticket.round().finished()) {
            return REPEATED_LOSS;
        }
        if (ticket.refusal() != null) {
            return notAdmitted(ticket.refusal());
        }
        return seen == Tries.Seen.LIMITED ? notAdmitted(Outcome.LIMITED) : "decided for the first time: may win";
    }
}
