package io.raincheck.platform.web;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.springframework.http.HttpStatus;

/** The limit on request bodies. */
public final class Bodies {
    private static final int MAX_BYTES = 1024 * 1024;

    private Bodies() {}

    /** Reads a whole body, or answers 413. */
    public static byte[] read(HttpServletRequest request) throws IOException {
        byte[] body = request.getInputStream().readNBytes(MAX_BYTES + 1);
        checkLength(body.length);
        return body;
    }

    static void checkLength(long bytes) {
        if (bytes > MAX_BYTES) {
            throw new ApiException(HttpStatus.CONTENT_TOO_LARGE, "BODY_TOO_LARGE");
        }
    }
}
