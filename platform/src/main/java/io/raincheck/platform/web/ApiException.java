package io.raincheck.platform.web;

import io.raincheck.platform.text.Phrase;
import org.springframework.http.HttpStatus;

/** A refusal that the API gives as a problem. For a bad field, throw {@link Phrase#invalid} instead: a 400. */
public class ApiException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final HttpStatus status;
    private final transient Phrase detail;

    /** @param code the problem's stable name, and the key of its words in the module's bundles */
    public ApiException(HttpStatus status, String code, Object... arguments) {
        this.status = status;
        this.detail = Phrase.of(code, arguments);
    }

    public static ApiException notFound(String code, Object... arguments) {
        return new ApiException(HttpStatus.NOT_FOUND, code, arguments);
    }

    public static ApiException conflict(String code, Object... arguments) {
        return new ApiException(HttpStatus.CONFLICT, code, arguments);
    }

    public HttpStatus status() {
        return status;
    }

    public Phrase detail() {
        return detail;
    }

    @Override
    public String getMessage() {
        return detail.toString();
    }
}
