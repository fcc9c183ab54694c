package io.raincheck.app.cli;

import io.raincheck.platform.SettingException;
import java.util.function.BooleanSupplier;
import picocli.CommandLine;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.ParseResult;

/** Says in a line why a command failed. */
public final class Failures implements IExecutionExceptionHandler {
    private final BooleanSupplier stackTraceWanted;

    public Failures(BooleanSupplier stackTraceWanted) {
        this.stackTraceWanted = stackTraceWanted;
    }

    @Override
    public int handleExecutionException(Exception failure, CommandLine command, ParseResult parsed) {
        command.getErr().println("raincheck: " + explain(failure));
        if (stackTraceWanted.getAsBoolean()) {
            failure.printStackTrace(command.getErr());
        }
        command.getErr().flush();
        return command.getCommandSpec().exitCodeOnExecutionException();
    }

    private static String explain(Throwable failure) {
        if (failure instanceof CommandFailure || failure instanceof SettingException) {
            return String.valueOf(failure.getMessage());
        }
        Throwable cause = failure.getCause();
        return cause == null ? failure + " (--stack-trace shows more)" : explain(cause);
    }
}
