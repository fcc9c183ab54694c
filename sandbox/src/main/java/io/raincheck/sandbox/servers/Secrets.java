package io.raincheck.sandbox.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Generated passwords, and the files that hold them. */
public final class Secrets {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Secrets() {}

    /** The secret in the file: 32 hex digits, drawn on first use. */
    public static String keptIn(Path file) {
        try {
            if (!Files.exists(file)) {
                byte[] bytes = new byte[16];
                RANDOM.nextBytes(bytes);
                write(file, HexFormat.of().formatHex(bytes));
            }
            return Files.readString(file).strip();
        } catch (IOException e) {
            throw new ServerException("Cannot keep a secret in " + file, e);
        }
    }

    /** Replaces the file, whole or not at all, with one that only its owner can read. */
    public static void write(Path file, String text) throws IOException {
        Path directory = Files.createDirectories(file.toAbsolutePath().getParent());
        Path draft = Files.createTempFile(directory, "draft", null); // Made with mode 600.
        Files.writeString(draft, text);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
