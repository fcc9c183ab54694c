package io.raincheck.redpacket.pool;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.Outcome;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A request with all that can be known of it without the pool.
 *
 * @param refusal why the round does not admit it; an earlier answer still comes first
 * @param released it may win if fewer packets than this are gone; 0 when chance is against it
 */
public record Ticket(
        GrabRequest request, Instant requestedAt, @Nullable Outcome refusal, int released) {}
