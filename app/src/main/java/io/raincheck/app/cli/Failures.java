package io.raincheck.app.cli;

import io.raincheck.contracts.InvalidValueException;
import io.raincheck.operations.replay.ReplayStoppedException;
import io.raincheck.platform.SettingException;
import io.raincheck.platform.task.TaskRunningException;
import io.raincheck.platform.web.ApiException;
import java.util.function.BooleanSupplier;
import picocli.CommandLine;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IExitCodeGenerator;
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
        return failure instanceof IExitCodeGenerator coded
                ? coded.getExitCode()
                : command.getCommandSpec().exitCodeOnExecutionException();
    }

    private static String explain(Throwable failure) {
        if (failure instanceof CommandFailure
                || failure instanceof IExitCodeGenerator
                || failure instanceof ApiException
                || failure instanceof SettingException
                || failure instanceof InvalidValueException
                || failure instanceof TaskRunningException
                || failure instanceof ReplayStoppedException) {
            return String.valueOf(failure.getMessage());
        }
        Throwable cause = failure.getCause();
        return cause == null ? failure + " (--stack-trace shows more)" : explain(cause);
    }
}
