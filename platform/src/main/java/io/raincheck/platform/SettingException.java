package io.raincheck.platform;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A setting is missing or wrong, or the server that it names is. The message is for the operator, and holds no secret. */
public final class SettingException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SettingException(String property, String problem) {
        super(variable(property) + " " + problem);
    }

    public static String required(String property, @Nullable String value) {
        if (value == null || value.isBlank()) {
            throw new SettingException(property, "is not set");
        }
        return value;
    }

    /** The environment variable that sets a property. */
    public static String variable(String property) {
        return property.replace('.', '_').replace('-', '_').toUpperCase(Locale.ROOT);
    }
}
