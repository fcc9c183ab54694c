package io.raincheck.platform;

import java.util.Locale;

/** A service whose workers a process may run. */
public enum Role {
    REMINDER_PRODUCER,
    NOTIFIER_CONSUMER,
    REDPACKET_SERVICE,
    GRAB_LEDGER;

    /** The name that {@code --roles} takes. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
