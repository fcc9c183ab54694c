package io.raincheck.system.release;

import static org.junit.jupiter.api.Assumptions.abort;

import io.raincheck.system.harness.Checkout;
import io.raincheck.system.harness.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A released version. Its names and its {@code contracts} jar are kept in the repository. The whole program is built
 * from the git history on first use, under {@code target/releases}.
 */
record Release(String version, String commit) {
    private static final String KEPT = "system-tests/src/test/resources/released/";

    /** The first build may have to download the release's libraries. */
    private static final Duration BUILD_LIMIT = Duration.ofMinutes(15);

    /** Arguments: the repository, the commit and the directory. The last line marks a whole build. */
    private static final String BUILD = """
            mkdir -p "$3" && cd "$3"
            git -C "$1" archive -o "$3/source.tar" "$2"
            tar -xf source.tar
            ./mvnw -B -q -Dquick -Dmaven.test.skip=true -pl app -am package
            touch built-app
            """;

    /** Every test of compatibility runs once for each of these. */
    static List<Release> all() {
        return List.of(new Release("0.1.0", "039765bb95607505e9072694c033238d4989c3ab"));
    }

    Path contractsJar() {
        return Checkout.ROOT.resolve(KEPT + "contracts-" + version + ".jar");
    }

    /** What {@link PublicNames} listed for this version. */
    List<String> publicNames() {
        return Checkout.read(KEPT + version + ".txt").lines().toList();
    }

    /** The release's own {@code raincheck} command. Skips the test if git does not have the release's commit. */
    List<String> raincheck(String... arguments) {
        var command = new ArrayList<>(List.of(Checkout.jdkTool("java")));
        command.addAll(Checkout.QUICK_JVM);
        command.addAll(List.of(
                "--enable-native-access=ALL-UNNAMED",
                "-Dfile.encoding=UTF-8",
                "-jar",
                built().resolve("app/target/raincheck.jar").toString()));
        command.addAll(List.of(arguments));
        return command;
    }

    private Path built() {
        Path source = Path.of("target", "releases", commit).toAbsolutePath();
        if (!Files.exists(source.resolve("built-app"))) {
            assumeHistory();
            try (Program build = shell(BUILD, source.toString())) {
                build.awaitExitWithin(BUILD_LIMIT);
                build.awaitExit(0);
            }
        }
        return source;
    }

    private void assumeHistory() {
        if (shell("git -C \"$1\" cat-file -e \"$2^{commit}\"").awaitExit() != 0) {
            String reason = "THE UPGRADE FROM " + version + " IS NOT TESTED: git does not find commit " + commit
                    + ". In a shallow clone, run git fetch --unshallow. Otherwise, install git and clone the repository.";
            System.err.println(reason);
            abort(reason);
        }
    }

    private Program shell(String script, String... more) {
        var command = new ArrayList<>(List.of("sh", "-ec", script, "sh", Checkout.ROOT.toString(), commit));
        command.addAll(List.of(more));
        return Program.start("release-" + version, Map.of("JAVA_HOME", System.getProperty("java.home")), command);
    }

    @Override
    public String toString() {
        return version;
    }
}
