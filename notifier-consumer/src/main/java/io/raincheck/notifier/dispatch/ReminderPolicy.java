package io.raincheck.notifier.dispatch;

import io.raincheck.notifier.channel.Outcome;
import io.raincheck.platform.dispatch.Breaker;
import io.raincheck.platform.dispatch.EndedCall;
import io.raincheck.platform.dispatch.Pause;
import io.raincheck.reminders.Stage;
import java.util.HashSet;
import java.util.Set;

/** How many faults of each kind pause the channel or one sale. One fault alone is only retried. */
final class ReminderPolicy implements Breaker.Policy<Call, Outcome> {
    /** For a fault that names the account or the message. */
    private static final int DEFINITE_IN_A_ROW = 3;
    /** For a fault that a healthy channel has now and then. */
    private static final int OTHERS_IN_A_ROW = 10;
    /** For a refusal that is usually one user's. */
    private static final int SUSPECT_IN_A_ROW = 50;
    /** Refusals that everyone gets under another account's appid, or from a gateway that cannot read the body. */
    private static final Set<String> SUSPECT = Set.of("INVALID_OPENID", "RELAY_400", "RELAY_422");

    /** Stages in which a probe got through, which shows that the present run of refusals is those users' own. */
    private final Set<Long> cleared = new HashSet<>();

    static boolean isSuspect(String reason) {
        return SUSPECT.contains(reason);
    }

    @Override
    public void judge(EndedCall<Call, Outcome> ended, Breaker breaker) {
        Outcome outcome = ended.outcome();
        switch (outcome.kind()) {
            case ACCEPTED, DUPLICATE, REFUSED -> {
                breaker.succeeded(Pause.CHANNEL, ended);
                judgeSale(ended, breaker);
            }
            case CONTENT_FAULT -> {
                breaker.succeeded(Pause.CHANNEL, ended);
                breaker.failed(ended.call().stage().saleId(), ended, outcome.cause(), DEFINITE_IN_A_ROW);
            }
            case CHANNEL_FAULT -> breaker.failed(Pause.CHANNEL, ended, outcome.cause(), DEFINITE_IN_A_ROW);
            case IN_DOUBT, UNEXPLAINED -> breaker.failed(Pause.CHANNEL, ended, outcome.cause(), OTHERS_IN_A_ROW);
            case THROTTLED -> {
                breaker.throttled();
                breaker.failed(Pause.CHANNEL, ended, outcome.cause(), OTHERS_IN_A_ROW);
            }
            case RETRY -> {}
        }
    }

    /** Suspect refusals pause only the sale, since the fault may lie in its list. */
    private void judgeSale(EndedCall<Call, Outcome> ended, Breaker breaker) {
        Stage stage = ended.call().stage();
        if (!isSuspect(ended.outcome().reason())) {
            breaker.succeeded(stage.saleId(), ended);
            if (ended.probe()) {
                cleared.add(stage.id());
            } else {
                cleared.remove(stage.id());
            }
        } else if (!cleared.contains(stage.id())) {
            breaker.failed(stage.saleId(), ended, ended.outcome().cause(), SUSPECT_IN_A_ROW);
        }
    }
}
