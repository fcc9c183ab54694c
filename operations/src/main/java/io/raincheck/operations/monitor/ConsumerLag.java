package io.raincheck.operations.monitor;

/**
 * What a topic's consumer has yet to handle.
 *
 * @param role the service that consumes it
 * @param waiting offsets between the group's position and the topic's end
 * @param oldestAgeSeconds since the broker appended the oldest of them; 0 when none waits
 */
public record ConsumerLag(String topic, String role, long waiting, double oldestAgeSeconds) {}
