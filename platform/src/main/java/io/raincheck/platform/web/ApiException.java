package io.raincheck.platform.web;

import org.springframework.http.HttpStatus;

/** A refusal that the API gives as a problem. For a bad field, throw {@code InvalidValueException} instead: a 400. */
public class ApiException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final HttpStatus status;

    public ApiException(HttpStatus status, String detail) {
        super(detail);
        this.status = status;
    }

    /** As in {@code notFound("round", id)}. */
    public static ApiException notFound(String what, String id) {
        return new ApiException(HttpStatus.NOT_FOUND, "There is no " + what + " '" + id + "'");
    }

    public static ApiException conflict(String detail) {
        return new ApiException(HttpStatus.CONFLICT, detail);
    }

    public HttpStatus status() {
        return status;
    }
}
