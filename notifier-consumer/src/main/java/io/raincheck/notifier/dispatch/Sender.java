package io.raincheck.notifier.dispatch;

import io.raincheck.contracts.InvalidValueException;
import io.raincheck.notifier.channel.Channel;
import io.raincheck.notifier.channel.Outcome;
import io.raincheck.notifier.channel.Outcome.Kind;
import io.raincheck.notifier.channel.Parcel;
import io.raincheck.platform.dispatch.Callers;
import io.raincheck.platform.dispatch.Pacer;
import io.raincheck.reminders.Message;
import io.raincheck.reminders.MessageTemplate;
import io.raincheck.reminders.ReminderSettings;
import io.raincheck.reminders.Stage;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Makes the calls, within the in-flight limit and the rate, and hands their outcomes to the recorder. */
@Component
class Sender implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Sender.class);
    private static final Outcome BROKEN = Outcome.of(Kind.IN_DOUBT, "NO_REPLY", "the call ended in an exception");
    private static final Outcome NOT_STARTED =
            Outcome.of(Kind.RETRY, "TOO_LATE", "not sent: the sender was held up after its check");

    private final Channel channel;
    private final MessageTemplate template;
    private final Recorder recorder;
    private final Duration timeout;
    private final Pacer pacer;
    private final ExecutorService callers;
    private final int worthwhile;

    Sender(Channel channel, MessageTemplate template, Recorder recorder, ReminderSettings settings, Clock clock) {
        this.channel = channel;
        this.template = template;
        this.recorder = recorder;
        this.timeout = settings.timeout();
        // Claiming ahead keeps every caller busy while the next batch commits. A crash leaves those claims in doubt
        // too, which costs nothing only where a repeat is safe.
        int ahead = channel.repeatWindow().isZero() ? 0 : settings.inFlight();
        this.pacer = new Pacer(clock, settings.inFlight() + ahead, settings.rate());
        this.worthwhile = Math.max(1, Math.max(settings.inFlight() / 8, ahead / 3));
        this.callers = Callers.upTo(settings.inFlight(), "reminder-call");
    }

    /** How many permits are worth the transaction that claims their calls. */
    int worthwhile() {
        return worthwhile;
    }

    Pacer pacer() {
        return pacer;
    }

    /** Starts calls of one stage, for each of which the caller has taken a permit. */
    void start(List<Call> calls) {
        if (calls.isEmpty()) {
            return;
        }
        Message message;
        try {
            message = template.render(calls.get(0).stage().sale());
        } catch (InvalidValueException e) {
            // The template's fields were changed after the sale was saved.
            calls.forEach(call -> end(call, Outcome.of(Kind.CONTENT_FAULT, "BAD_FIELD", e.getMessage())));
            return;
        }
        calls.forEach(call -> callers.execute(() -> make(call, message)));
    }

    /** Lets the calls in flight end and records them, so that stopping leaves none in doubt. */
    @Override
    public void close() {
        callers.shutdown();
        try {
            if (!callers.awaitTermination(timeout.plus(Claims.FRESHNESS).toMillis(), TimeUnit.MILLISECONDS)) {
                log.warn("Stopping with {} calls unanswered", pacer.inFlight());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        recorder.record();
    }

    private void make(Call call, Message message) {
        Stage stage = call.stage();
        var parcel = new Parcel(
                call.id().deduplicationKey(),
                call.id().toString(),
                call.id().openid(),
                stage.number(),
                stage.expiresAt(),
                stage.sale(),
                message);
        Outcome outcome = BROKEN;
        try {
            outcome = System.nanoTime() - call.startBy() > 0 ? NOT_STARTED : channel.send(parcel);
        } finally {
            end(call, outcome);
        }
    }

    private void end(Call call, Outcome outcome) {
        if (outcome.kind() == Kind.THROTTLED) {
            pacer.slowDown();
        }
        recorder.add(new Call.Ended(call, outcome));
        pacer.finished();
    }
}
