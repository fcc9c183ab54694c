package io.raincheck.contracts;

import org.jspecify.annotations.Nullable;

/** A value from outside breaks the contract. The message names the field and says what it must be. */
public final class InvalidValueException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final String field;
    private final String problem;

    /** An empty {@code field} stands for the whole document. */
    public InvalidValueException(String field, String problem) {
        super(field.isEmpty() ? problem : field + " " + problem);
        this.field = field;
        this.problem = problem;
    }

    /** Returns the value, or throws when it is missing. */
    public static <T> T required(String field, @Nullable T value) {
        if (value == null) {
            throw new InvalidValueException(field, "is required");
        }
        return value;
    }

    public String field() {
        return field;
    }

    /** The same fault, seen from the document that holds this one at {@code path}. */
    public InvalidValueException within(String path) {
        return new InvalidValueException(
                path.isEmpty() || field.isEmpty() ? path + field : path + "." + field, problem);
    }
}
