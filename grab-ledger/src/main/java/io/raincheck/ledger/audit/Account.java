package io.raincheck.ledger.audit;

import java.util.ArrayList;
import java.util.List;

/** One prize of one round. Each sum comes from a source of its own, so the two equations are a test. */
public record Account(
        String roundId,
        String state,
        String prizeId,
        String kind,
        Sum budget,
        Sum won,
        Sum leftOver,
        Sum paid,
        Sum pending,
        Sum owed,
        Sum rejected) {

    List<Difference> imbalances() {
        List<Difference> found = new ArrayList<>();
        if (!budget.equals(won.plus(leftOver))) {
            found.add(imbalance("the budget is " + budget + ", and won + left over is " + won.plus(leftOver)));
        }
        Sum payouts = paid.plus(pending).plus(owed).plus(rejected);
        if (!won.equals(payouts)) {
            found.add(imbalance("won is " + won + ", and paid + pending + owed + rejected is " + payouts));
        }
        return found;
    }

    private Difference imbalance(String detail) {
        return new Difference("balance", roundId, "prize " + prizeId + ": " + detail);
    }
}
