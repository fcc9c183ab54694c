package io.raincheck.platform.task;

/** The task is already running, here or in another process. The API answers 409. */
public final class TaskRunningException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TaskRunningException(String name) {
        super("The task '" + name + "' is already running");
    }
}
