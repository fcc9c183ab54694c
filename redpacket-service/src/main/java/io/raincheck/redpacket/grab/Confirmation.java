package io.raincheck.redpacket.grab;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.redpacket.pool.Decision;
import io.raincheck.redpacket.pool.Proposal;
import io.raincheck.redpacket.round.RoundLocks;
import io.raincheck.redpacket.round.RoundStore;
import io.raincheck.redpacket.round.StoredRound;
import io.raincheck.redpacket.win.Win;
import io.raincheck.redpacket.win.WinStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** PostgreSQL's word on what Redis decided, for all the rounds of a batch at once. */
@Component
final class Confirmation {
    /** A proposal in neither list was overtaken by a change to its round, and is simply decided again. */
    record Verdict(List<Proposal> confirmed, List<Proposal> contradicted) {}

    private final TransactionTemplate transactions;
    private final RoundLocks locks;
    private final RoundStore rounds;
    private final WinStore winStore;

    Confirmation(TransactionTemplate transactions, RoundLocks locks, RoundStore rounds, WinStore winStore) {
        this.transactions = transactions;
        this.locks = locks;
        this.rounds = rounds;
        this.winStore = winStore;
    }

    /** Stores the wins of each proposal, unless the ledger says otherwise of one. */
    Verdict confirm(List<Proposal> proposals, Instant now) {
        var contradicted = new ArrayList<Proposal>();
        for (List<Proposal> left = proposals; !left.isEmpty(); ) {
            Verdict verdict = attempt(left, now);
            if (verdict.contradicted().isEmpty()) {
                return new Verdict(verdict.confirmed(), contradicted);
            }
            // All was rolled back. The rounds that agreed go again by themselves.
            contradicted.addAll(verdict.contradicted());
            left = verdict.confirmed();
        }
        return new Verdict(List.of(), contradicted);
    }

    /**
     * Gives its win to each request that has one in the ledger, whatever else was decided: Redis may have forgotten the
     * win, or another copy of the request may have won meanwhile. Only requests that may win are looked up.
     */
    List<Decision> withStoredWins(List<Decision> decisions) {
        Map<GrabRequest, Win> stored = winStore.find(decisions.stream()
                .filter(decision -> decision.ticket().mayWin() && decision.outcome() != Outcome.WON)
                .map(decision -> decision.ticket().request())
                .toList());
        if (stored.isEmpty()) {
            return decisions;
        }
        return decisions.stream()
                .map(decision -> {
                    Win win = decision.outcome() == Outcome.WON
                            ? null
                            : stored.get(decision.ticket().request());
                    return win == null ? decision : Decision.won(decision.ticket(), true, win.packet(), win.nth());
                })
                .toList();
    }

    private Verdict attempt(List<Proposal> proposals, Instant now) {
        return transactions.execute(transaction -> {
            List<Proposal> current = stillCurrent(proposals);
            List<Win> wins = current.stream()
                    .flatMap(proposal -> wins(proposal, now).stream())
                    .toList();
            if (winStore.add(wins) == wins.size()) {
                return new Verdict(current, List.of());
            }
            Map<GrabRequest, Win> stored =
                    winStore.find(wins.stream().map(Confirmation::request).toList());
            var verdict = new Verdict(new ArrayList<>(), new ArrayList<>());
            for (Proposal proposal : current) {
                boolean agrees = wins(proposal, now).stream().allMatch(win -> isStored(win, stored));
                (agrees ? verdict.confirmed() : verdict.contradicted()).add(proposal);
            }
            if (!verdict.contradicted().isEmpty()) {
                transaction.setRollbackOnly();
            }
            return verdict;
        });
    }

    /**
     * A round whose lock is taken is being topped up, rebuilt or settled, and the other rounds do not wait for that. A
     * pause is not looked at: Redis has given those packets, and the wins stand.
     */
    private List<Proposal> stillCurrent(List<Proposal> proposals) {
        Map<String, StoredRound> now = rounds.findOften(locks.tryToShare(
                proposals.stream().map(proposal -> proposal.round().id()).toList()));
        return proposals.stream()
                .filter(proposal -> {
                    StoredRound round = now.get(proposal.round().id());
                    return round != null
                            && !round.finished()
                            && round.epoch() == proposal.round().epoch();
                })
                .toList();
    }

    private static List<Win> wins(Proposal proposal, Instant now) {
        var wins = new ArrayList<Win>();
        for (Decision decision : proposal.decisions()) {
            if (decision.packet() != null) {
                GrabRequest request = decision.ticket().request();
                wins.add(new Win(
                        request.roundId(),
                        request.userId(),
                        request.requestId(),
                        decision.packet(),
                        decision.nth(),
                        now));
            }
        }
        return wins;
    }

    private static boolean isStored(Win win, Map<GrabRequest, Win> stored) {
        Win found = stored.get(request(win));
        return found != null && found.packet().number() == win.packet().number() && found.nth() == win.nth();
    }

    private static GrabRequest request(Win win) {
        return new GrabRequest(win.roundId(), win.userId(), win.requestId());
    }
}
