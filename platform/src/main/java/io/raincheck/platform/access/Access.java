package io.raincheck.platform.access;

/** The kinds of access key. */
public enum Access {
    ADMIN,
    UPSTREAM,
    VIEWER
}
