package io.raincheck.system.harness;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The project under test, as Maven has just compiled it. */
public final class Checkout {
    public static final Path ROOT = Path.of("").toAbsolutePath().getParent();

    /** The JVM's options for a short test, where the optimising compiler and the verifier cost more than they give. */
    public static final List<String> QUICK_JVM = List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-BytecodeVerificationRemote",
            "-Xms128m",
            "-Xmx1g");

    private Checkout() {}

    /** What the launcher runs, but on the compiled classes, so that no jar can be stale. */
    public static List<String> raincheck(List<String> jvmOptions, String... arguments) {
        var command = new ArrayList<>(List.of(jdkTool("java")));
        command.addAll(jvmOptions);
        command.addAll(List.of(
                "--enable-native-access=ALL-UNNAMED",
                "-Dfile.encoding=UTF-8",
                "-Dstdout.encoding=UTF-8",
                "-Dstderr.encoding=UTF-8",
                "-Draincheck.home=" + ROOT,
                "-cp",
                classPath(List.of("dev", "demo").contains(arguments[0])),
                "io.raincheck.app.Raincheck"));
        command.addAll(List.of(arguments));
        return command;
    }

    // Every other command has to do without the sandbox, as it does in the production image.
    private static String classPath(boolean withSandbox) {
        return Stream.concat(
                        Stream.of(ROOT.resolve("app/target/classes").toString()),
                        Stream.of(read("app/target/classpath.txt").strip().split(File.pathSeparator)))
                .filter(entry -> withSandbox || !Path.of(entry).startsWith(ROOT.resolve("sandbox")))
                .collect(Collectors.joining(File.pathSeparator));
    }

    public static String jdkTool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    public static String read(String file) {
        try {
            return Files.readString(ROOT.resolve(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
