package io.raincheck.notifier.dispatch;

import io.raincheck.contracts.InvalidValueException;
import io.raincheck.notifier.channel.Channel;
import io.raincheck.notifier.channel.Outcome;
import io.raincheck.notifier.channel.Outcome.Kind;
import io.raincheck.notifier.channel.Parcel;
import io.raincheck.platform.dispatch.Pacer;
import io.raincheck.platform.message.Message;
import io.raincheck.platform.message.MessageTemplate;
import io.raincheck.platform.message.ReminderSettings;
import io.raincheck.platform.message.Stage;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.springframework.stereotype.Component;

/** Makes the calls, within the in-flight limit and the rate, and hands their outcomes to the recorder. */
@Component
class Sender implements AutoCloseable {
    private static final Outcome NOT_STARTED =
            Outcome.of(Kind.RETRY, "TOO_LATE", "not sent: the sender was held up after its check");
    private static final Duration DRAIN_POLL = Duration.ofMillis(20);

    private final Channel channel;
    private final MessageTemplate template;
    private final Recorder recorder;
    private final Duration timeout;
    private final Pacer pacer;

    Sender(Channel channel, MessageTemplate template, Recorder recorder, ReminderSettings settings, Clock clock) {
        this.channel = channel;
        this.template = template;
        this.recorder = recorder;
        this.timeout = settings.timeout();
        this.pacer = new Pacer(clock, settings.inFlight(), settings.rate());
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
        calls.forEach(call -> start(call, message));
    }

    /** Lets the calls in flight end and records them, so that stopping leaves none in doubt. */
    @Override
    public void close() {
        long deadline = System.nanoTime() + timeout.plusSeconds(1).toNanos();
        while (pacer.inFlight() > 0 && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(DRAIN_POLL.toNanos());
        }
        recorder.record();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The future never fails, and the recorder gets its result.
    private void start(Call call, Message message) {
        Stage stage = call.stage();
        var parcel = new Parcel(
                call.id().deduplicationKey(),
                call.id().toString(),
                call.id().openid(),
                stage.number(),
                stage.expiresAt(),
                stage.sale(),
                message);
        if (System.nanoTime() - call.startBy() > 0) {
            end(call, NOT_STARTED);
        } else {
            channel.send(parcel).thenAccept(outcome -> end(call, outcome));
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
