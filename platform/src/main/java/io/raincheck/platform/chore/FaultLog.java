package io.raincheck.platform.chore;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/** Logs work that is retried without flooding the log: its first failure, a line now and then, and its recovery. */
public final class FaultLog {
    private static final Logger log = LoggerFactory.getLogger(FaultLog.class);
    private static final Duration QUIET = Duration.ofSeconds(15);

    private final String work;
    private final Clock clock;
    private long failures;
    private Instant quietUntil = Instant.MIN;

    public FaultLog(String work, Clock clock) {
        this.work = work;
        this.clock = clock;
    }

    public synchronized void failed(Throwable fault) {
        failures++;
        Instant now = clock.instant();
        if (now.isBefore(quietUntil)) {
            return;
        }
        quietUntil = now.plus(QUIET);
        String cause = NestedExceptionUtils.getMostSpecificCause(fault).toString();
        if (failures == 1) {
            log.warn("{} failed and will be tried again: {}", work, cause, fault);
        } else {
            log.warn("{} has failed {} times in a row: {}", work, failures, cause);
        }
    }

    public synchronized void succeeded() {
        if (failures > 0) {
            log.info("{} works again after {} failures", work, failures);
            failures = 0;
        }
    }
}
