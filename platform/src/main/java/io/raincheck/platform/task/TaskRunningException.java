package io.raincheck.platform.task;

import io.raincheck.platform.web.ApiException;
import org.springframework.http.HttpStatus;

/** The task is already running, here or in another process. The API answers 409. */
public final class TaskRunningException extends ApiException {
    private static final long serialVersionUID = 1L;

    TaskRunningException(String name) {
        super(HttpStatus.CONFLICT, "TASK_RUNNING", name);
    }
}
