package io.raincheck.notifier.channel;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Takes a channel's place where its settings are missing. Reminders wait, and then expire with that reason. */
record NoChannel(List<String> missingSettings) implements Channel {
    @Override
    public Duration repeatWindow() {
        return Duration.ZERO;
    }

    @Override
    public Optional<Outcome> prepare(boolean afresh) {
        return Optional.of(refusal());
    }

    @Override
    public Outcome send(Parcel parcel) {
        return refusal();
    }

    private Outcome refusal() {
        return Outcome.of(Outcome.Kind.CHANNEL_FAULT, "NOT_CONFIGURED", "set " + String.join(", ", missingSettings));
    }
}
