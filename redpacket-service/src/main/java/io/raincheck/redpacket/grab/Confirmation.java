package io.raincheck.redpacket.grab;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.redpacket.round.RoundLocks;
import io.raincheck.redpacket.round.RoundStore;
import io.raincheck.redpacket.round.StoredRound;
import io.raincheck.redpacket.win.Win;
import io.raincheck.redpacket.win.WinStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Step two of a grab: PostgreSQL confirms, in one transaction for all the rounds of a batch. */
@Component
final class Confirmation {
    /** A proposal in neither list was overtaken by a new epoch or by settlement, and is simply decided again. */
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

    Verdict confirm(List<Proposal> proposals) {
        var contradicted = new ArrayList<Proposal>();
        for (List<Proposal> left = proposals; !left.isEmpty(); ) {
            Verdict verdict = attempt(left);
            if (verdict.contradicted().isEmpty()) {
                return new Verdict(verdict.confirmed(), contradicted);
            }
            // All was rolled back. The rounds that agreed go again by themselves.
            contradicted.addAll(verdict.contradicted());
            left = verdict.confirmed();
        }
        return new Verdict(List.of(), contradicted);
    }

    private Verdict attempt(List<Proposal> proposals) {
        return transactions.execute(transaction -> {
            List<Proposal> current = stillCurrent(proposals);
            List<Win> wins = current.stream()
                    .flatMap(proposal -> proposal.wins().stream())
                    .toList();
            boolean allAdded = winStore.add(wins) == wins.size();
            Map<GrabRequest, Win> stored = winStore.find(current.stream()
                    .flatMap(proposal -> proposal.decisions().stream())
                    .filter(decision -> !allAdded || decision.outcome() != Outcome.WON)
                    .map(decision -> decision.ticket().request())
                    .toList());
            var verdict = new Verdict(new ArrayList<>(), new ArrayList<>());
            current.forEach(
                    proposal -> (proposal.agreesWith(stored, allAdded) ? verdict.confirmed() : verdict.contradicted())
                            .add(proposal));
            if (verdict.contradicted().isEmpty()) {
                verdict.confirmed().replaceAll(proposal -> proposal.withWinsForRefusals(stored));
            } else {
                transaction.setRollbackOnly();
            }
            return verdict;
        });
    }

    /** A pause is not looked at: Redis has given those packets, and the wins stand. */
    private List<Proposal> stillCurrent(List<Proposal> proposals) {
        List<String> ids =
                proposals.stream().map(proposal -> proposal.round().id()).toList();
        locks.share(ids);
        Map<String, StoredRound> now = rounds.find(ids);
        return proposals.stream()
                .filter(proposal -> {
                    StoredRound round = now.get(proposal.round().id());
                    return round != null
                            && !round.finished()
                            && round.epoch() == proposal.round().epoch();
                })
                .toList();
    }
}
