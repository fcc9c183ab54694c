package io.raincheck.sandbox.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.stream.Stream;

/** The directories that servers keep their data in. */
public final class Directories {
    private Directories() {}

    /** Makes the directory if need be, and gives its one true name, by which its server is recognised later. */
    public static Path create(Path directory) {
        try {
            return Files.createDirectories(directory).toRealPath();
        } catch (IOException e) {
            throw new ServerException("Cannot use " + directory + " for data", e);
        }
    }

    /** A new temporary directory that a server running as another user can pass through. */
    public static Path temporary() {
        try {
            return Files.setPosixFilePermissions(
                    Files.createTempDirectory("raincheck-"), PosixFilePermissions.fromString("rwx--x--x"));
        } catch (IOException e) {
            throw new ServerException("Cannot make a temporary directory", e);
        }
    }

    public static void delete(Path directory) {
        if (!Files.exists(directory)) {
            return;
        }
        try (Stream<Path> tree = Files.walk(directory)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        } catch (IOException e) {
            throw new ServerException("Cannot delete " + directory, e);
        }
    }
}
