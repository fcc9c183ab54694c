package io.raincheck.app.serve;

import io.raincheck.platform.Roles;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags of every command that runs the services. */
public final class ServeOptions {
    private static final int DEFAULT_PORT = 8080;
    private static final int MAX_PORT = 65_535;

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    CommandSpec command;

    private int port = DEFAULT_PORT;

    @Option(
            names = "--roles",
            split = ",",
            paramLabel = "ROLE",
            description = "Whose workers to run: reminder-producer, notifier-consumer, redpacket-service, grab-ledger,"
                    + " or none. Default: all. The whole API is served regardless.")
    @Nullable
    List<String> roles;

    @Option(names = "--port", paramLabel = "N", description = "The HTTP port, or 0 for a free one. Default: 8080.")
    void port(int port) {
        if (port < 0 || port > MAX_PORT) {
            throw new ParameterException(command.commandLine(), "--port must be from 0 to " + MAX_PORT);
        }
        this.port = port;
    }

    public int port() {
        return port;
    }

    /** The services as these flags ask for them, not yet started. */
    public Services services() {
        Services services = new Services().property("server.port", port);
        if (roles != null) {
            Roles.named(roles); // Refuses a misspelt role before any server starts.
            services.property("raincheck.roles", String.join(",", roles));
        }
        return services;
    }
}
