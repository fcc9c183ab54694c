package io.raincheck.redpacket.pool;

/**
 * A ticket that only the pool can decide.
 *
 * @param first no other copy of the request had gone to the pool when this one did
 */
public record Contender(Ticket ticket, boolean first) {}
