package io.raincheck.contracts.client;

/** The broker has not acknowledged a request. It may still be decided; sending it again with the same ids is safe. */
public final class NotPublishedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NotPublishedException(String message) {
        super(message);
    }
}
