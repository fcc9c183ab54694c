package io.raincheck.notifier.dispatch;

import io.raincheck.notifier.channel.Outcome;
import io.raincheck.reminders.Stage;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Pauses when faults come in a row, and resumes when a probe gets through. One fault alone is only retried. */
@Component
class Breaker {
    /** Enough of a fault that names the account or the message. */
    private static final int DEFINITE_IN_A_ROW = 3;
    /** Enough of a fault that a healthy channel has now and then. */
    private static final int OTHERS_IN_A_ROW = 10;
    /** Enough of a refusal that is usually one user's. */
    private static final int SUSPECT_IN_A_ROW = 50;

    /** Refusals that everyone gets under another account's appid, or from a gateway that cannot read the body. */
    private static final Set<String> SUSPECT = Set.of("INVALID_OPENID", "RELAY_400", "RELAY_422");

    /** After this long without a call, earlier faults say nothing of the next wave. */
    private static final Duration MEMORY = Duration.ofMinutes(5);

    private final Map<String, Integer> inARow = new HashMap<>();
    private final Map<Long, Integer> suspectByStage = new HashMap<>();
    /** Stages in which a probe got through, which shows that the present run of refusals is those users' own. */
    private final Set<Long> cleared = new HashSet<>();

    private final Pauses pauses;
    private Instant forgetAt = Instant.MIN;

    Breaker(Pauses pauses) {
        this.pauses = pauses;
    }

    static boolean isSuspect(String reason) {
        return SUSPECT.contains(reason);
    }

    void observe(Call.Ended ended, Instant now) {
        if (now.isAfter(forgetAt)) {
            inARow.clear();
            suspectByStage.clear();
            cleared.clear();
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
                }
                if (isSuspect(outcome.reason())) {
                    countSuspect(ended, now);
                } else {
                    gotThrough(ended.call());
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

    private void gotThrough(Call call) {
        suspectByStage.remove(call.stage().id());
        if (call.probe()) {
            pauses.lift(call.stage().saleId());
            cleared.add(call.stage().id());
        } else {
            cleared.remove(call.stage().id());
        }
    }

    /** Pauses only the sale, since the fault may lie in its list. */
    private void countSuspect(Call.Ended ended, Instant now) {
        Stage stage = ended.call().stage();
        if (!cleared.contains(stage.id()) && suspectByStage.merge(stage.id(), 1, Integer::sum) >= SUSPECT_IN_A_ROW) {
            suspectByStage.remove(stage.id());
            pauses.impose(stage.saleId(), ended.outcome(), now);
        } else if (ended.call().probe()) {
            pauses.explain(stage.saleId(), ended.outcome(), now);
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
