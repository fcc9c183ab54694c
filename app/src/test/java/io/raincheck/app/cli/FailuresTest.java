package io.raincheck.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.platform.web.ApiException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

class FailuresTest {
    @Test
    void aRefusalIsItsMessageAlone() {
        var err = new StringWriter();
        var command = new CommandLine(CommandSpec.create()).setErr(new PrintWriter(err));

        new Failures(() -> false)
                .handleExecutionException(
                        ApiException.notFound("ROUND_NOT_FOUND", "rain"), command, command.parseArgs());

        assertThat(err.toString().strip()).isEqualTo("raincheck: There is no round 'rain'");
    }
}
