package io.raincheck.sandbox.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A server's own process. A pid file lets a later JVM find and stop it. */
final class ServerProcess {
    private static final Duration START_LIMIT = Duration.ofMinutes(2);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(30);
    private static final Duration POLL = Duration.ofMillis(25);
    private static final int LOG_LINES_SHOWN = 6;

    private final String name;
    private final Path directory;
    private final Path pidFile;
    private final Path logFile;

    /** The server's command line must name something in the directory: that tells it from a reuse of its pid. */
    ServerProcess(String name, Path directory) {
        this.name = name;
        this.directory = directory;
        this.pidFile = directory.resolve("server.pid");
        this.logFile = directory.resolve("server.log");
    }

    void start(List<String> command, BooleanSupplier ready) throws IOException {
        Process process = new ProcessBuilder(inOwnProcessGroup(command))
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(logFile.toFile())
                .start();
        Files.writeString(pidFile, Long.toString(process.pid()));
        if (!await(() -> !process.isAlive() || ready.getAsBoolean(), START_LIMIT) || !process.isAlive()) {
            process.destroyForcibly();
            List<String> lines = log().lines().toList();
            throw new ServerException(name + " did not start. The end of " + logFile + ":\n"
                    + String.join("\n", lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size())));
        }
    }

    /** Asks for a fast, clean shutdown, and insists if that does not come. */
    void stop() {
        running().ifPresent(process -> {
            Programs.run(List.of("sh", "-c", "kill -INT $0; kill -CONT $0", Long.toString(process.pid())));
            if (!await(() -> running().isEmpty(), STOP_LIMIT)) {
                kill();
            }
        });
    }

    void kill() {
        running().ifPresent(process -> {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
            await(() -> running().isEmpty() && children.stream().allMatch(ServerProcess::ended), STOP_LIMIT);
        });
    }

    /** A port is let go a moment after its process loses its name. */
    void requirePort(int port) {
        await(() -> Ports.isFree(port), Duration.ofSeconds(1));
        Ports.requireFree(port, name);
    }

    long pid() {
        return running()
                .orElseThrow(() -> new ServerException(name + " is not running."))
                .pid();
    }

    String log() {
        try {
            return new String(Files.readAllBytes(logFile), UTF_8);
        } catch (IOException e) {
            throw new ServerException("Cannot read " + logFile, e);
        }
    }

    private Optional<ProcessHandle> running() {
        try {
            return ProcessHandle.of(Long.parseLong(Files.readString(pidFile).strip()))
                    .filter(process -> process.info().commandLine().orElse("").contains(directory + "/"));
        } catch (IOException | NumberFormatException neverStarted) {
            return Optional.empty();
        }
    }

    // Unlike isAlive, this also holds for a zombie, which a container without an init never reaps.
    private static boolean ended(ProcessHandle process) {
        return process.info().commandLine().isEmpty();
    }

    // Ctrl-C goes to the terminal's whole process group. The servers must outlive the services that use them.
    private static List<String> inOwnProcessGroup(List<String> command) {
        var whole = new ArrayList<>(Programs.onPath("setsid")
                .map(setsid -> List.of(setsid.toString()))
                .or(() -> Programs.onPath("perl").map(perl -> List.of(perl.toString(), "-e", "setpgrp; exec @ARGV")))
                .orElse(List.of()));
        whole.addAll(command);
        return whole;
    }

    private static boolean await(BooleanSupplier condition, Duration limit) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > limit.toNanos()) {
                return false;
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
        return true;
    }
}
