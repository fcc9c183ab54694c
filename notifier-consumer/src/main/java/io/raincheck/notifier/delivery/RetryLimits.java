package io.raincheck.notifier.delivery;

import java.time.Duration;

/**
 * What the channel in use allows.
 *
 * @param repeatWindow for how long after an attempt of unknown outcome a repeat cannot deliver twice
 * @param lease how long an attempt may be in flight before its sender is taken for dead
 */
public record RetryLimits(String channel, Duration repeatWindow, Duration lease) {}
