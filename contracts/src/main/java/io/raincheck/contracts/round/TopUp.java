package io.raincheck.contracts.round;

import java.time.Instant;
import java.util.List;

/** Prizes added to a round after it was defined. One with the id of an earlier prize adds to that prize. */
public record TopUp(String topUpId, Instant addedAt, List<Prize> prizes) {}
