package io.raincheck.ledger.payout;

import io.raincheck.platform.dispatch.Sender;
import java.time.Duration;

/** A way to pay a winner. It must pay at most once for each payout id, however often it is asked. */
interface PayoutChannel extends Sender<Payout, PayoutOutcome> {
    @Override
    default PayoutOutcome lost(String reason) {
        return new PayoutOutcome(PayoutOutcome.Kind.FAILED, reason, Duration.ZERO);
    }
}
