package io.raincheck.app.dev;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.raincheck.app.cli.CommandFailure;
import io.raincheck.sandbox.servers.Ports;
import io.raincheck.sandbox.servers.Secrets;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Where one {@code dev} at a time keeps its data, its secrets and its ports. */
final class DataDirectory implements AutoCloseable {
    private final Path root;
    private final FileChannel lock;

    /** The operating system holds the lock, so it ends with the process, however that ends. */
    DataDirectory(Path root) {
        this.root = root;
        try {
            lock = FileChannel.open(Files.createDirectories(root).resolve("lock"), CREATE, WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw new CommandFailure("another dev or demo is running on " + root
                        + ". Stop it, or give this one its own --data-dir.");
            }
            Files.deleteIfExists(envFile());
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    Path resolve(String name) {
        return root.resolve(name);
    }

    Path envFile() {
        return root.resolve("raincheck.env");
    }

    String secret(String name) {
        return Secrets.keptIn(root.resolve("secrets").resolve(name));
    }

    /** The port that this server had last time, if it is still free, so that clients find it again. Else a new one. */
    int port(String server) {
        int port =
                lastPort(root, server).stream().filter(Ports::isFree).findAny().orElseGet(Ports::free);
        write(portFile(root, server), Integer.toString(port));
        return port;
    }

    static OptionalInt lastPort(Path root, String server) {
        try {
            return OptionalInt.of(Integer.parseInt(Files.readString(portFile(root, server))));
        } catch (IOException | NumberFormatException none) {
            return OptionalInt.empty();
        }
    }

    private static Path portFile(Path root, String server) {
        return root.resolve("ports").resolve(server);
    }

    void writeEnvFile(Map<String, String> variables) {
        write(
                envFile(),
                new TreeMap<>(variables)
                        .entrySet().stream()
                                .map(variable -> variable.getKey() + "=" + quoted(variable.getValue()) + "\n")
                                .collect(Collectors.joining()));
    }

    /** The text as one word for a shell. */
    static String quoted(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    private void write(Path file, String text) {
        try {
            Secrets.write(file, text);
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private CommandFailure unusable(IOException e) {
        return new CommandFailure("cannot keep data in " + root + ": " + e, e);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
