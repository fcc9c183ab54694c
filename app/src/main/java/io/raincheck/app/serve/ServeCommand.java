package io.raincheck.app.serve;

import io.raincheck.app.cli.Lifetime;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Runs the services against the user's own servers. */
@Command(
        name = "serve",
        header = "Run against your own Kafka, Redis and PostgreSQL.",
        description = "Settings come from RAINCHECK_* environment variables. It needs at least"
                + " RAINCHECK_KAFKA_BOOTSTRAP, RAINCHECK_REDIS_URL, RAINCHECK_POSTGRES_URL and RAINCHECK_KEYS_ADMIN.")
public final class ServeCommand implements Callable<Integer> {
    @Mixin
    ServeOptions options = new ServeOptions();

    @Override
    public Integer call() throws InterruptedException {
        // Standard output is the log, which may be JSON.
        PrintWriter notes = options.command.commandLine().getErr();
        try (var lifetime = new Lifetime(notes)) {
            int port = Services.port(lifetime.start(options.services()::start));
            LoggerFactory.getLogger(ServeCommand.class).info("Raincheck is ready on port {}", port);
            lifetime.awaitEnd();
        }
        return 0;
    }
}
