package io.raincheck.notifier.dispatch;

import io.raincheck.notifier.channel.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Pauses when faults come in a row, and resumes when a probe gets through. One fault alone is only retried. */
@Component
class Breaker {
    /** Enough of a fault that names the account or the message. */
    private static final int DEFINITE_IN_A_ROW = 3;
    /** Enough of a fault that a healthy channel has now and then. */
    private static final int OTHERS_IN_A_ROW = 10;

    /** After this long without a call, earlier faults say nothing of the next wave. */
    private static final Duration MEMORY = Duration.ofMinutes(5);

    private final Map<String, Integer> inARow = new HashMap<>();
    private final Pauses pauses;
    private Instant forgetAt = Instant.MIN;

    Breaker(Pauses pauses) {
        this.pauses = pauses;
    }

    void observe(Call.Ended ended, Instant now) {
        if (now.isAfter(forgetAt)) {
            inARow.clear();
        }
        forgetAt = now.plus(MEMORY);
        String saleId = ended.call().stage().saleId();
        Outcome outcome = ended.outcome();
        switch (outcome.kind()) {
            case ACCEPTED, DUPLICATE, REFUSED -> {
                inARow.remove(Pause.CHANNEL);
                inARow.remove(saleId);
                // A call from before the pause proves nothing: it may have had the last of the quota.
                if (ended.call().probe()) {
                    pauses.lift(Pause.CHANNEL);
                    pauses.lift(saleId);
                }
            }
            case CONTENT_FAULT -> {
                if (ended.call().probe()) {
                    pauses.lift(Pause.CHANNEL);
                }
                count(saleId, DEFINITE_IN_A_ROW, ended, now);
            }
            case CHANNEL_FAULT -> count(Pause.CHANNEL, DEFINITE_IN_A_ROW, ended, now);
            case IN_DOUBT, THROTTLED, UNEXPLAINED -> count(Pause.CHANNEL, OTHERS_IN_A_ROW, ended, now);
            case RETRY -> {}
        }
    }

    private void count(String scope, int enough, Call.Ended ended, Instant now) {
        if (inARow.merge(scope, 1, Integer::sum) >= enough) {
            inARow.remove(scope);
            pauses.impose(scope, ended.outcome(), now);
        } else if (ended.call().probe()) {
            pauses.explain(scope, ended.outcome(), now);
        }
    }
}
