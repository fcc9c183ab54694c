package io.raincheck.app.dev;

import io.raincheck.app.cli.CommandFailure;
import io.raincheck.app.serve.ServeOptions;
import java.io.PrintWriter;
import java.nio.file.Path;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags of the commands that bring their own servers. */
final class DevOptions {
    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    CommandSpec command;

    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            description = "Where the servers keep their data, across restarts. Default: .raincheck.")
    Path dataDir = Path.of(".raincheck");

    @Mixin
    ServeOptions serve = new ServeOptions();

    PrintWriter out() {
        return command.commandLine().getOut();
    }

    /** Call this before touching any class that names the sandbox. */
    void requireSandbox() {
        if (DevOptions.class.getResource("/io/raincheck/sandbox/servers/EmbeddedKafka.class") == null) {
            throw new CommandFailure(command.name()
                    + " needs the embedded servers, which a production build leaves out. Use serve, or build"
                    + " without -Dsandbox.scope.");
        }
    }
}
