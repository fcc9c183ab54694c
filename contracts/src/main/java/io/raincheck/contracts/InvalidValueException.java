package io.raincheck.contracts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value from outside breaks the contract. The message names the field and says what it must be. */
public final class InvalidValueException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final String field;
    private final String problem;
    private final @Nullable String code;
    private final transient List<Object> arguments;

    /** An empty {@code field} stands for the whole document. */
    public InvalidValueException(String field, String problem) {
        this(field, problem, null, List.of());
    }

    private InvalidValueException(String field, String problem, @Nullable String code, List<Object> arguments) {
        super(field.isEmpty() ? problem : field + " " + problem);
        this.field = field;
        this.problem = problem;
        this.code = code;
        this.arguments = arguments;
    }

    /** Returns the value, or throws when it is missing. */
    public static <T> T required(String field, @Nullable T value) {
        if (value == null) {
            throw new InvalidValueException(field, "is required").coded("REQUIRED");
        }
        return value;
    }

    public String field() {
        return field;
    }

    /** A stable name for the kind of fault. */
    public String code() {
        return code == null ? "INVALID_VALUE" : code;
    }

    /** The values that a translation of the message needs. */
    public List<Object> arguments() {
        return code == null ? List.of(String.valueOf(getMessage())) : arguments;
    }

    /** The same fault, under a stable name. */
    public InvalidValueException coded(String name, Object... values) {
        return new InvalidValueException(field, problem, name, List.of(values));
    }

    /** The same fault, seen from the document that holds this one at {@code path}. */
    public InvalidValueException within(String path) {
        return new InvalidValueException(
                path.isEmpty() || field.isEmpty() ? path + field : path + "." + field, problem, code, arguments);
    }
}
