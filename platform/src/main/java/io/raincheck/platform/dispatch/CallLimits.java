package io.raincheck.platform.dispatch;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How many calls one process may make.
 *
 * @param claimAhead calls that may wait, already claimed, for a free thread. A crash leaves them in doubt.
 * @param rate calls a second in this process
 * @param totalRate a further limit on all processes together, if there is one
 * @param grace how long a process that stops waits for its calls in flight
 */
public record CallLimits(
        int inFlight, int claimAhead, double rate, @Nullable SharedRate totalRate, Duration grace) {}
