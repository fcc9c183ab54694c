package io.raincheck.redpacket.round;

import java.time.Instant;

/**
 * What was done to a round, by whom and when.
 *
 * @param key the name of the caller's access key, or {@link #SYSTEM}
 */
public record Change(String action, String key, Instant at) {
    public static final String SYSTEM = "system";
}
