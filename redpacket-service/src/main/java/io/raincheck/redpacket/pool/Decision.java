package io.raincheck.redpacket.pool;

import io.raincheck.contracts.grab.Outcome;

/** What the pool made of a ticket, not yet confirmed. {@code packet} and {@code nth} are 0 unless it won. */
public record Decision(Ticket ticket, Outcome outcome, boolean repeat, int packet, int nth) {}
