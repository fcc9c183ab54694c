package io.raincheck.ledger.stats;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.raincheck.platform.SettingException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.util.FileSystemUtils;

/**
 * The first numbered directory under a root that no running process holds. Streams cannot share one, and a restarted
 * process gets its earlier one back.
 */
final class StateDirectory implements AutoCloseable {
    // Closing any channel to a file drops every lock that this process has on it, so a held one is never opened again.
    private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel lock;

    private StateDirectory(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    static StateDirectory claim(Path root) {
        try {
            for (int number = 1; ; number++) {
                Path path = Files.createDirectories(root.resolve(Integer.toString(number)))
                        .toRealPath();
                if (HELD_HERE.add(path)) {
                    var lock = FileChannel.open(path.resolve("in-use"), CREATE, WRITE);
                    if (lock.tryLock() != null) {
                        return new StateDirectory(path, lock);
                    }
                    lock.close();
                    HELD_HERE.remove(path);
                }
            }
        } catch (IOException e) {
            throw new SettingException("raincheck.state-dir", "must be a directory that can be written: " + e);
        }
    }

    /** Deletes the stores of all applications whose name starts so, but for one. Returns the directory. */
    Path keepOnly(String start, String application) {
        try (var applications = Files.newDirectoryStream(path, start + "*")) {
            for (Path stores : applications) {
                if (!stores.endsWith(application)) {
                    FileSystemUtils.deleteRecursively(stores);
                }
            }
            return path;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            lock.close();
            HELD_HERE.remove(path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
