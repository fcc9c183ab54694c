package io.raincheck.platform.dispatch;

import java.util.Optional;

/** Makes a service's calls and reads their replies. */
public interface Sender<C, O> {
    /** Makes one call and waits for its end. Many threads call this at once. */
    O send(C call);

    /** The outcome of a call that may have arrived, and has no reply. */
    O lost(String reason);

    /** Gets ready for calls, for example by renewing a token. What stands in the way pauses the channel. */
    default Optional<Pause.Cause> prepare() {
        return Optional.empty();
    }

    default Optional<Pause.Cause> prepareProbe() {
        return prepare();
    }
}
