package io.raincheck.system.harness;

import io.raincheck.sandbox.client.ApiClient;
import io.raincheck.sandbox.servers.Directories;
import io.raincheck.sandbox.servers.EmbeddedPostgres;
import io.raincheck.sandbox.servers.EmbeddedRedis;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A data directory for {@code dev} and {@code demo}. Closing it ends all that ran on it, orphans included. */
public final class DevDirectory implements AutoCloseable {
    private final Path temporary = Directories.temporary();
    private final List<Program> programs = new ArrayList<>();

    public Path path() {
        return temporary.resolve("dev data");
    }

    /** Starts {@code dev} or {@code demo} on free ports, and does not wait. */
    public Program start(Map<String, String> environment, String... arguments) {
        var all = new ArrayList<>(List.of(arguments));
        all.addAll(List.of("--port", "0", "--data-dir", path().toString()));
        Program program = Program.raincheck(environment, all.toArray(String[]::new));
        programs.add(program);
        return program;
    }

    public Path envFile() {
        return path().resolve("raincheck.env");
    }

    /** The env file's variables, as a shell reads them. */
    public Map<String, String> environment() {
        return Program.start(
                        "env",
                        Map.of(),
                        List.of(
                                "sh",
                                "-c",
                                "set -a; . \"$0\"; env | grep ^RAINCHECK_",
                                envFile().toString()))
                .awaitExit(0)
                .lines()
                .map(line -> line.split("=", 2))
                .collect(Collectors.toMap(variable -> variable[0], variable -> variable[1]));
    }

    /** The API, with the admin key. */
    public ApiClient api() {
        Map<String, String> environment = environment();
        return new ApiClient(URI.create(environment.get("RAINCHECK_URL")), environment.get("RAINCHECK_KEYS_ADMIN"));
    }

    @Override
    public void close() {
        programs.forEach(Program::close);
        new EmbeddedPostgres(path().resolve("postgres"), 0).stop();
        new EmbeddedRedis(path().resolve("redis"), 0).stop();
        Directories.delete(temporary);
    }
}
