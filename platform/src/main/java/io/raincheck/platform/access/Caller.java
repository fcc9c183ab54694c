package io.raincheck.platform.access;

/**
 * Whose key made a request. A controller method may take it as a parameter.
 *
 * @param key names the key in records, as in {@code admin:3fa9c1d2}: its kind and the start of its SHA-256
 */
public record Caller(Access access, String key) {
    public boolean seesUserIds() {
        return access != Access.VIEWER;
    }
}
