package io.raincheck.redpacket.grab;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.platform.kafka.Received;
import io.raincheck.redpacket.blocklist.Blocklist;
import io.raincheck.redpacket.pool.Ticket;
import io.raincheck.redpacket.round.RoundStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Reads a batch's rounds and the blocklist as they are now, and applies their rules. */
@Component
final class Tickets {
    private final RoundStore rounds;
    private final Blocklist blocklist;
    private final SoldOutRounds soldOut;

    Tickets(RoundStore rounds, Blocklist blocklist, SoldOutRounds soldOut) {
        this.rounds = rounds;
        this.blocklist = blocklist;
        this.soldOut = soldOut;
    }

    /** A ticket for each request whose round exists, in order. */
    List<Ticket> of(List<Received<GrabRequest>> batch) {
        var roundIds = new HashSet<String>();
        var userIds = new ArrayList<String>(batch.size());
        for (Received<GrabRequest> received : batch) {
            roundIds.add(received.value().roundId());
            userIds.add(received.value().userId());
        }
        Set<String> blocked = blocklist.among(userIds);
        var admissions = new HashMap<String, Admission>();
        rounds.findOften(roundIds)
                .forEach((id, round) -> admissions.put(id, new Admission(round, blocked, soldOut.candidates(round))));
        var tickets = new ArrayList<Ticket>(batch.size());
        for (int i = 0; i < batch.size(); i++) {
            Received<GrabRequest> received = batch.get(i);
            Admission admission = admissions.get(received.value().roundId());
            if (admission != null) {
                tickets.add(admission.ticket(i, received.value(), received.appendedAt()));
            }
        }
        return tickets;
    }
}
