package io.raincheck.system.operator;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.raincheck.system.harness.Program;
import java.util.List;
import java.util.Map;

/** Runs lines as a user types them. The first that fails ends the run. */
final class Shell {
    private Shell() {}

    static Program start(Map<String, String> environment, String lines) {
        return Program.start("shell", environment, List.of("bash", "-euo", "pipefail", "-c", lines));
    }

    static String run(Map<String, String> environment, String lines) {
        return start(environment, lines).awaitExit(0);
    }

    /** Skips the test, and says so, unless the programs are installed. */
    static void assumeInstalled(String programs) {
        boolean installed = start(Map.of(), "type " + programs).awaitExit() == 0;
        if (!installed) {
            System.err.println("Skipped a test that needs: " + programs);
        }
        assumeTrue(installed, "needs " + programs);
    }
}
