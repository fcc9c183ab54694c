package io.raincheck.platform.check;

/** A bean that is present while a command only looks. Then no topic is created and no schema is migrated. */
public enum Inspection {
    /** The doctor's: what is missing is for its checks to report. */
    DIAGNOSING,
    /** A missing topic or an old schema stops the command, which would otherwise report that all is empty and well. */
    READING
}
