package io.raincheck.notifier.dispatch;

import io.raincheck.notifier.channel.Channel;
import io.raincheck.notifier.channel.Outcome;
import io.raincheck.platform.dispatch.Pacer;
import io.raincheck.reminders.Stage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.springframework.stereotype.Component;

/** Keeps the sender busy with the reminders that expire soonest or, during a pause, with a probe now and then. */
@Component
class Dispatcher {
    /** For how long one survey is acted on. Each claim checks its stage again. */
    private static final Duration TURN = Duration.ofMillis(200);

    private static final Duration LONGEST_GATHERING = Duration.ofMillis(40);

    private final Agenda agenda;
    private final Claims claims;
    private final Pauses pauses;
    private final Channel channel;
    private final Sender sender;
    private final Pacer pacer;

    Dispatcher(Agenda agenda, Claims claims, Pauses pauses, Channel channel, Sender sender) {
        this.agenda = agenda;
        this.claims = claims;
        this.pauses = pauses;
        this.channel = channel;
        this.sender = sender;
        this.pacer = sender.pacer();
    }

    /** One turn. Returns true if there is more to do at once. */
    boolean dispatch() throws InterruptedException {
        Agenda.Survey survey = agenda.survey();
        Pause channelPause = survey.pauses().get(Pause.CHANNEL);
        if (channelPause != null) {
            if (!survey.stages().isEmpty() && pauses.takeProbe(channelPause, survey.now())) {
                var stages = new ArrayList<>(survey.stages());
                Collections.shuffle(stages);
                probe(stages.get(0), channelPause, survey);
            }
            return survey.moreToSettle();
        }
        var open = new ArrayList<Stage>();
        for (Stage stage : survey.stages()) {
            Pause pause = survey.pauses().get(stage.saleId());
            if (pause == null) {
                open.add(stage);
            } else if (pauses.takeProbe(pause, survey.now())) {
                probe(stage, pause, survey);
            }
        }
        return send(open, survey) || survey.moreToSettle();
    }

    private boolean send(List<Stage> stages, Agenda.Survey survey) throws InterruptedException {
        long turnEnds = System.nanoTime() + (survey.moreToSettle() ? 0 : TURN.toNanos());
        for (Stage stage : stages) {
            while (ready(false, survey) && start(gatherPermits(), limit -> claims.claim(stage.id(), limit))) {
                if (System.nanoTime() - turnEnds >= 0) {
                    return true;
                }
            }
        }
        return false;
    }

    private void probe(Stage stage, Pause pause, Agenda.Survey survey) {
        if (ready(true, survey)) {
            start(
                    pacer.take(1),
                    limit -> Breaker.isSuspect(pause.reason())
                            ? claims.probeFurtherBack(stage)
                            : claims.probe(stage.id()));
        }
    }

    private boolean ready(boolean afresh, Agenda.Survey survey) {
        Optional<Outcome> obstacle = channel.prepare(afresh);
        obstacle.ifPresent(cause -> pauses.impose(Pause.CHANNEL, cause, survey.now()));
        return obstacle.isEmpty();
    }

    /** Waits a little for enough permits to be worth a transaction. */
    private int gatherPermits() throws InterruptedException {
        long deadline = System.nanoTime() + LONGEST_GATHERING.toNanos();
        int permits = pacer.take(Integer.MAX_VALUE);
        while (permits < sender.worthwhile() && System.nanoTime() - deadline < 0) {
            pacer.giveBack(permits);
            TimeUnit.MILLISECONDS.sleep(2);
            permits = pacer.take(Integer.MAX_VALUE);
        }
        return permits;
    }

    /** Returns false if the stage had too few reminders ready to use the permits. */
    private boolean start(int permits, IntFunction<Claims.Claimed> claim) {
        var claimed = new Claims.Claimed(List.of(), 0);
        try {
            claimed = permits == 0 ? claimed : claim.apply(permits);
        } finally {
            pacer.giveBack(permits - claimed.calls().size());
        }
        sender.start(claimed.calls());
        return claimed.taken() == permits;
    }
}
