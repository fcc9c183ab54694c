package io.raincheck.sandbox.servers;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A real Redis, with a generated password, an append-only file and no eviction. */
public final class EmbeddedRedis implements EmbeddedServer {
    private final Path directory;
    private final int port;
    private final List<String> extraConfig;
    private final String password;
    private final ServerProcess process;

    /**
     * @param extraConfig lines of {@code redis.conf} that override the defaults. With a line that starts with
     *     {@code sentinel}, the server is a Sentinel.
     */
    public EmbeddedRedis(Path directory, int port, String... extraConfig) {
        this.directory = Directories.create(directory);
        this.port = port;
        this.extraConfig = List.of(extraConfig);
        this.password = this.extraConfig.stream()
                .filter(line -> line.startsWith("requirepass "))
                .map(line -> line.substring("requirepass ".length()).replace("\"", ""))
                .findFirst()
                .orElseGet(() -> Secrets.keptIn(directory.resolve("password")));
        this.process = new ServerProcess("Redis", this.directory);
    }

    @Override
    public void start() {
        stop();
        process.requirePort(port);
        boolean sentinel = extraConfig.stream().anyMatch(line -> line.startsWith("sentinel "));
        Path config = directory.resolve("redis.conf");
        try {
            Secrets.write(config, config(sentinel));
            var command = new ArrayList<>(List.of(program().toString(), config.toString()));
            if (sentinel) {
                command.add("--sentinel");
            }
            process.start(command, () -> process.log().contains(sentinel ? "+monitor" : "Ready to accept"));
        } catch (IOException e) {
            throw new ServerException("Redis cannot start", e);
        }
    }

    private String config(boolean sentinel) {
        var lines = new ArrayList<>(List.of(
                "bind " + Ports.LOOPBACK, "port " + port, "requirepass \"" + password + "\"", "set-proc-title no"));
        if (!sentinel) {
            lines.addAll(List.of("maxmemory-policy noeviction", "appendonly yes", "save \"\""));
        }
        lines.addAll(extraConfig);
        return String.join("\n", lines) + "\n";
    }

    private Path program() throws IOException {
        Optional<Path> installed = Programs.onPath("redis-server").filter(found -> !BundledPrograms.preferred());
        return installed.isPresent() ? installed.get() : BundledPrograms.redis(directory);
    }

    @Override
    public void stop() {
        process.stop();
    }

    /** Ends the server as {@code kill -9} does. */
    public void kill() {
        process.kill();
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public long pid() {
        return process.pid();
    }

    /** Where the snapshot and the append-only file lie. */
    public Path directory() {
        return directory;
    }

    public String password() {
        return password;
    }

    public String url() {
        return "redis://:" + password + "@" + Ports.LOOPBACK + ":" + port;
    }
}
