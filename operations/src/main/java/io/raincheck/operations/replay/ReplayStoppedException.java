package io.raincheck.operations.replay;

import org.springframework.core.NestedExceptionUtils;

/** A handler kept failing. What was replayed until then stands. */
public final class ReplayStoppedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    ReplayStoppedException(long handled, Exception fault) {
        super(
                "The replay stopped after " + handled + " records, and is safe to run again. The cause: "
                        + NestedExceptionUtils.getMostSpecificCause(fault),
                fault);
    }
}
