package io.raincheck.app.cli;

/** A command cannot go on, for a reason that the user can mend. It prints the message alone and exits with 1. */
public final class CommandFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CommandFailure(String message) {
        super(message);
    }

    public CommandFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
