package io.raincheck.platform.kafka;

import java.time.Instant;

/** A valid record, with the time at which the broker appended it. */
public record Received<V>(V value, Instant appendedAt) {}
