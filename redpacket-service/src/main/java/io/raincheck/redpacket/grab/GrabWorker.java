package io.raincheck.redpacket.grab;

import io.raincheck.contracts.Topics;
import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.platform.kafka.Publisher;
import io.raincheck.platform.kafka.Received;
import io.raincheck.redpacket.blocklist.Blocklist;
import io.raincheck.redpacket.packet.PacketStore;
import io.raincheck.redpacket.pool.Pool;
import io.raincheck.redpacket.pool.PoolKeeper;
import io.raincheck.redpacket.pool.Ticket;
import io.raincheck.redpacket.round.RoundStore;
import io.raincheck.redpacket.round.StoredRound;
import io.raincheck.redpacket.win.Win;
import io.raincheck.redpacket.win.WinStore;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Answers a batch of requests: Redis decides, PostgreSQL confirms, Kafka announces. A fault is never an answer. */
@Component
final class GrabWorker {
    /** Past this the batch fails and comes again, which lets the consumer poll in between. */
    private static final int MAX_PASSES = 8;

    private final RoundStore rounds;
    private final Blocklist blocklist;
    private final Pool pool;
    private final PoolKeeper keeper;
    private final PacketStore packets;
    private final Confirmation confirmation;
    private final WinStore winStore;
    private final Publisher publisher;
    private final Topics topics;
    private final Clock clock;

    GrabWorker(
            RoundStore rounds,
            Blocklist blocklist,
            Pool pool,
            PoolKeeper keeper,
            PacketStore packets,
            Confirmation confirmation,
            WinStore winStore,
            Publisher publisher,
            Topics topics,
            Clock clock) {
        this.rounds = rounds;
        this.blocklist = blocklist;
        this.pool = pool;
        this.keeper = keeper;
        this.packets = packets;
        this.confirmation = confirmation;
        this.winStore = winStore;
        this.publisher = publisher;
        this.topics = topics;
        this.clock = clock;
    }

    /** Returns the results, once the broker has them all. */
    List<GrabResult> answer(List<Received<GrabRequest>> batch) {
        Map<String, List<Received<GrabRequest>>> unanswered = byRound(batch);
        var announced = new ArrayList<GrabResult>(batch.size());
        for (int pass = 0; !unanswered.isEmpty(); pass++) {
            if (pass == MAX_PASSES) {
                throw new IllegalStateException("Redis keeps losing the pools of " + unanswered.keySet());
            }
            announced.addAll(pass(unanswered, blocked(batch)));
        }
        return announced;
    }

    /** Answers the rounds that it can and removes them, and only then sees to the pools of the others. */
    private List<GrabResult> pass(Map<String, List<Received<GrabRequest>>> unanswered, Set<String> blocked) {
        Map<String, StoredRound> known = rounds.find(unanswered.keySet());
        var results = new ArrayList<GrabResult>();
        var proposals = new ArrayList<Proposal>();
        var withoutPool = new ArrayList<StoredRound>();
        for (var entry : List.copyOf(unanswered.entrySet())) {
            StoredRound round = known.get(entry.getKey());
            if (round == null || round.finished()) {
                results.addAll(fromLedger(round, entry.getValue()));
                unanswered.remove(entry.getKey());
            } else if (round.poolReady()) {
                pool.decide(round, tickets(round, entry.getValue(), blocked))
                        .ifPresentOrElse(
                                decisions -> proposals.add(Proposal.of(round, decisions, packets, now())),
                                () -> withoutPool.add(round));
            } else {
                withoutPool.add(round);
            }
        }
        Confirmation.Verdict verdict = confirmation.confirm(proposals);
        for (Proposal proposal : verdict.confirmed()) {
            results.addAll(proposal.results());
            unanswered.remove(proposal.round().id());
        }
        publisher.publish(topics.grabResults(), results);
        for (Proposal proposal : verdict.contradicted()) {
            pool.forgetLosses(proposal.round(), proposal.decisions());
            withoutPool.add(proposal.round());
        }
        withoutPool.forEach(keeper::replace);
        return results;
    }

    private List<GrabResult> fromLedger(@Nullable StoredRound round, List<Received<GrabRequest>> requests) {
        Map<GrabRequest, Win> wins = round == null
                ? Map.of()
                : winStore.find(requests.stream().map(Received::value).toList());
        Outcome otherwise = round == null ? Outcome.UNKNOWN_ROUND : Outcome.ENDED;
        Instant now = now();
        return requests.stream()
                .map(received -> {
                    GrabRequest request = received.value();
                    Win win = wins.get(request);
                    return new GrabResult(
                            request.roundId(),
                            request.userId(),
                            request.requestId(),
                            win == null ? otherwise : Outcome.WON,
                            win != null,
                            win == null ? null : win.packet(),
                            received.appendedAt(),
                            now);
                })
                .toList();
    }

    Set<String> blocked(List<Received<GrabRequest>> batch) {
        return blocklist.among(
                batch.stream().map(received -> received.value().userId()).toList());
    }

    static Map<String, List<Received<GrabRequest>>> byRound(List<Received<GrabRequest>> batch) {
        return batch.stream()
                .collect(Collectors.groupingBy(
                        received -> received.value().roundId(), HashMap::new, Collectors.toList()));
    }

    static List<Ticket> tickets(StoredRound round, List<Received<GrabRequest>> requests, Set<String> blocked) {
        var admission = new Admission(round, blocked);
        return requests.stream()
                .map(received -> admission.ticket(received.value(), received.appendedAt()))
                .toList();
    }

    private Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.MILLIS);
    }
}
