package io.raincheck.redpacket.pool;

import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.grab.Packet;
import org.jspecify.annotations.Nullable;

/**
 * An answer to a ticket, not yet announced.
 *
 * @param nth which of the user's places a win fills, or else 0
 * @param provisional a loss that nothing remembers yet. It holds only once {@link Tries#record} has taken it
 */
public record Decision(
        Ticket ticket,
        Outcome outcome,
        boolean repeat,
        @Nullable Packet packet,
        int nth,
        boolean provisional) {
    public static Decision won(Ticket ticket, boolean repeat, Packet packet, int nth) {
        return new Decision(ticket, Outcome.WON, repeat, packet, nth, false);
    }

    public static Decision notWon(Ticket ticket, Outcome outcome, boolean repeat) {
        return new Decision(ticket, outcome, repeat, null, 0, false);
    }

    /** The loss that the scripts write with this letter, if any. */
    static @Nullable Outcome loss(char letter) {
        return switch (letter) {
            case 'C' -> Outcome.CAPPED;
            case 'M' -> Outcome.MISSED;
            case 'S' -> Outcome.SOLD_OUT;
            default -> null;
        };
    }
}
