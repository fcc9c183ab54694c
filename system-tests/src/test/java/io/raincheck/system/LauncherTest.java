package io.raincheck.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.system.harness.Checkout;
import io.raincheck.system.harness.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code raincheck} script, in a checkout whose Maven and Java only say how they were called. */
class LauncherTest {
    @TempDir
    Path directory;

    private Path checkout;
    private Path source;
    private Path jar;

    @BeforeEach
    void makeCheckout() throws IOException {
        checkout = Files.createDirectory(directory.resolve("my checkout")).toRealPath();
        jar = checkout.resolve("app/target/raincheck.jar");
        source = checkout.resolve("app/src/main/Source.java");
        for (Path file : List.of(source, checkout.resolve("app/pom.xml"), checkout.resolve("pom.xml"))) {
            Files.createDirectories(file.getParent());
            Files.createFile(file);
        }
        script(checkout.resolve("raincheck"), Checkout.read("raincheck"));
        script(checkout.resolve("mvnw"), "echo maven ran; mkdir -p app/target; touch app/target/raincheck.jar");
        script(directory.resolve("jdk/bin/java"), "printf '<%s>' \"$LC_ALL\" \"$@\"");
        Files.createSymbolicLink(directory.resolve("link"), Path.of("my checkout/raincheck"));
    }

    @Test
    void buildsOnlyWhenASourceIsNewerThanTheJar() throws IOException {
        assertThat(launch(Map.of(), "dev").awaitExit(0)).contains("maven ran");
        assertThat(launch(Map.of(), "dev").awaitExit(0)).doesNotContain("maven ran");

        Files.setLastModifiedTime(
                source, FileTime.from(Files.getLastModifiedTime(jar).toInstant().plusSeconds(1)));
        assertThat(launch(Map.of(), "dev").awaitExit(0)).contains("maven ran");
    }

    @Test
    void runsNothingAfterAFailedBuild() throws IOException {
        script(checkout.resolve("mvnw"), "exit 1");
        assertThat(launch(Map.of(), "dev").awaitExit(1))
                .contains("the build failed")
                .doesNotContain("<-jar>");
    }

    @Test
    void passesOnArgumentsAndOptionsAsTheyWereGiven() {
        assertThat(launch(Map.of("JAVA_OPTS", "-Xmx1g *"), "rounds", "a b", "", "*")
                        .awaitExit(0))
                .endsWith("<-Xmx1g><*><-jar><" + jar + "><rounds><a b><><*>");
    }

    @Test
    void replacesOnlyALocaleThatCannotHoldChinese() {
        assertThat(launch(Map.of("LC_ALL", "POSIX"), "dev").awaitExit(0)).contains("<C.UTF-8>");
        assertThat(launch(Map.of("LC_ALL", "zh_CN.GBK"), "dev").awaitExit(0)).contains("<zh_CN.GBK>");
    }

    @Test
    void namesAMissingJava() throws IOException {
        Files.delete(directory.resolve("jdk/bin/java"));
        assertThat(launch(Map.of(), "dev").awaitExit(1)).contains("jdk/bin/java was not found");
    }

    private Program launch(Map<String, String> environment, String... arguments) {
        var command = new ArrayList<>(List.of(
                "env",
                "JAVA_HOME=" + directory.resolve("jdk"),
                directory.resolve("link").toString()));
        command.addAll(List.of(arguments));
        return Program.start("launcher", environment, command);
    }

    private static void script(Path file, String lines) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/bin/sh\n" + lines);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
}
