package io.raincheck.redpacket.grab;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.grab.Packet;
import io.raincheck.contracts.round.Prize;
import io.raincheck.redpacket.packet.PacketStore;
import io.raincheck.redpacket.pool.Decision;
import io.raincheck.redpacket.round.StoredRound;
import io.raincheck.redpacket.win.Win;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What Redis decided for one round's share of a batch: the wins to store, and the results to announce if they are. */
record Proposal(StoredRound round, List<Decision> decisions, List<Win> wins, List<GrabResult> results) {
    static Proposal of(StoredRound round, List<Decision> decisions, PacketStore packets, Instant now) {
        List<Prize> prizes = round.allPrizes();
        var wins = new ArrayList<Win>();
        var results = new ArrayList<GrabResult>(decisions.size());
        for (Decision decision : decisions) {
            GrabRequest request = decision.ticket().request();
            Packet packet = null;
            if (decision.outcome() == Outcome.WON) {
                packet = packets.packet(round.drawId(), prizes, decision.packet());
                wins.add(new Win(round.id(), request.userId(), request.requestId(), packet, decision.nth(), now));
            }
            results.add(new GrabResult(
                    round.id(),
                    request.userId(),
                    request.requestId(),
                    decision.outcome(),
                    decision.repeat(),
                    packet,
                    decision.ticket().requestedAt(),
                    now));
        }
        return new Proposal(round, decisions, wins, results);
    }

    /**
     * Whether the ledger, with the wins added, says the same: each win stored as decided, and no win for a loss.
     *
     * @param allAdded every win was new to the ledger, so {@code stored} need hold only what the losses found
     */
    boolean agreesWith(Map<GrabRequest, Win> stored, boolean allAdded) {
        for (Decision decision : decisions) {
            Win win = stored.get(decision.ticket().request());
            boolean agrees = decision.outcome() == Outcome.WON
                    ? allAdded
                            || (win != null
                                    && win.packet().number() == decision.packet()
                                    && win.nth() == decision.nth())
                    : win == null || !decision.outcome().admitted();
            if (!agrees) {
                return false;
            }
        }
        return true;
    }

    /** A request that was not admitted may have won meanwhile, by another copy of itself. Then that is its answer. */
    Proposal withWinsForRefusals(Map<GrabRequest, Win> stored) {
        if (stored.isEmpty()) {
            return this;
        }
        List<GrabResult> answers = results.stream()
                .map(result -> {
                    Win win = result.outcome().admitted() ? null : stored.get(result.request());
                    return win == null
                            ? result
                            : new GrabResult(
                                    result.roundId(),
                                    result.userId(),
                                    result.requestId(),
                                    Outcome.WON,
                                    true,
                                    win.packet(),
                                    result.requestedAt(),
                                    result.decidedAt());
                })
                .toList();
        return new Proposal(round, decisions, wins, answers);
    }
}
