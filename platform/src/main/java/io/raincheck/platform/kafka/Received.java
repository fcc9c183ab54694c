package io.raincheck.platform.kafka;

import java.time.Instant;

/**
 * A valid record, with the time at which the broker appended it.
 *
 * @param partition with {@code offset}, where the live consumer read it; both are negative in a replay
 */
public record Received<V>(V value, Instant appendedAt, int partition, long offset) {
    public Received(V value, Instant appendedAt) {
        this(value, appendedAt, -1, -1);
    }

    public boolean isReplayed() {
        return partition < 0;
    }
}
