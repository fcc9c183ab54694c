package io.raincheck.contracts.reminder;

/** The largest file of subscribers that the API takes. */
public final class ImportLimit {
    public static final int MAX_MIB = 200;
    public static final long MAX_BYTES = MAX_MIB * 1024L * 1024;

    private ImportLimit() {}
}
