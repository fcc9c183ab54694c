package io.raincheck.notifier.dispatch;

import io.raincheck.contracts.InvalidValueException;
import io.raincheck.notifier.channel.Channel;
import io.raincheck.notifier.channel.Outcome;
import io.raincheck.notifier.channel.Outcome.Kind;
import io.raincheck.notifier.channel.Parcel;
import io.raincheck.platform.dispatch.Pause;
import io.raincheck.platform.dispatch.Sender;
import io.raincheck.reminders.Message;
import io.raincheck.reminders.MessageTemplate;
import io.raincheck.reminders.ReminderId;
import io.raincheck.reminders.Stage;
import java.util.Optional;

/** Turns a claimed reminder into a message on the channel. */
record ReminderSender(Channel channel, MessageTemplate template) implements Sender<Call, Outcome> {
    @Override
    public Outcome send(Call call) {
        Stage stage = call.stage();
        Message message;
        try {
            message = template.render(stage.sale());
        } catch (InvalidValueException e) {
            // The template's fields were changed after the sale was saved.
            return Outcome.of(Kind.CONTENT_FAULT, "BAD_FIELD", e.getMessage());
        }
        ReminderId id = call.id();
        var parcel = new Parcel(
                id.deduplicationKey(),
                id.toString(),
                id.openid(),
                stage.number(),
                stage.expiresAt(),
                stage.sale(),
                message);
        return System.nanoTime() - call.startBy() > 0
                ? Outcome.of(Kind.RETRY, Claims.TOO_LATE, "not sent: the sender was held up after its check")
                : channel.send(parcel);
    }

    @Override
    public Outcome lost(String reason) {
        return Outcome.of(Kind.IN_DOUBT, "NO_REPLY", reason);
    }

    @Override
    public Optional<Pause.Cause> prepare() {
        return channel.prepare(/* afresh= */ false).map(Outcome::cause);
    }

    @Override
    public Optional<Pause.Cause> prepareProbe() {
        return channel.prepare(/* afresh= */ true).map(Outcome::cause);
    }
}
