package io.raincheck.notifier.channel;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A way to reach a user. It never repeats a call by itself: whether that is safe is for the caller to decide. */
public interface Channel {
    /** For how long after an attempt of unknown outcome a repeat cannot deliver twice. Zero if it always can. */
    Duration repeatWindow();

    /**
     * Gets ready to send, which may block. It sends no message.
     *
     * @param afresh asks the other side even if nothing needs renewing, to learn whether it is there
     * @return what stands in the way, if anything
     */
    default Optional<Outcome> prepare(boolean afresh) {
        return Optional.empty();
    }

    /** Starts one call at once, and waits for its end. Any number of threads may call it. */
    Outcome send(Parcel parcel);

    /** The environment variables that must be set before anything can be sent. */
    default List<String> missingSettings() {
        return List.of();
    }
}
