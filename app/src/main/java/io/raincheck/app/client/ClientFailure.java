package io.raincheck.app.client;

import picocli.CommandLine.IExitCodeGenerator;

/** Why a client command failed, with the exit code that tells a script what to do about it. */
final class ClientFailure extends RuntimeException implements IExitCodeGenerator {
    static final int REFUSED = 1;
    static final int BAD_INPUT = 2;
    static final int UNREACHABLE = 3;
    static final int NOT_FOUND = 4;
    static final int BAD_KEY = 5;

    private static final long serialVersionUID = 1L;

    private final int exitCode;
    private final boolean serverWasBusy;

    ClientFailure(int exitCode, String message) {
        this(exitCode, message, false);
    }

    private ClientFailure(int exitCode, String message, boolean serverWasBusy) {
        super(message);
        this.exitCode = exitCode;
        this.serverWasBusy = serverWasBusy;
    }

    static ClientFailure ofStatus(int status, String message) {
        return new ClientFailure(
                switch (status) {
                    case 400, 413, 415, 422 -> BAD_INPUT;
                    case 401, 403 -> BAD_KEY;
                    case 404 -> NOT_FOUND;
                    case 429, 502, 503, 504 -> UNREACHABLE;
                    default -> REFUSED;
                },
                message,
                status == 503);
    }

    boolean serverWasBusy() {
        return serverWasBusy;
    }

    /** The same failure, said of a file or of a part of one. */
    ClientFailure in(String place) {
        return new ClientFailure(exitCode, place + ": " + getMessage());
    }

    @Override
    public int getExitCode() {
        return exitCode;
    }
}
