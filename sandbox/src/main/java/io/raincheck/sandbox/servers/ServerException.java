package io.raincheck.sandbox.servers;

/** An embedded server could not start or stop. The message names the cause and is fit to show to a user. */
public final class ServerException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ServerException(String message) {
        super(message);
    }

    public ServerException(String message, Throwable cause) {
        super(message + ": " + rootOf(cause), cause);
    }

    private static Throwable rootOf(Throwable fault) {
        Throwable cause = fault.getCause();
        return cause == null ? fault : rootOf(cause);
    }
}
