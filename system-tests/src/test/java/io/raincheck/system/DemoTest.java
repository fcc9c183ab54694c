package io.raincheck.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.sandbox.servers.Directories;
import io.raincheck.system.harness.Checkout;
import io.raincheck.system.harness.DevDirectory;
import io.raincheck.system.harness.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The demo is played once: from the archive under {@code -Prelease}, else from the checkout. */
class DemoTest {
    private static final String AS_A_NEW_USER = """
            set -eu
            mkdir "$1/my programs" && cd "$1/my programs"
            tar -xzf "$2" --strip-components=1
            ls LICENSE README.md docs/running.md
            user=
            if [ "$(id -u)" = 0 ]; then
              chown -R 65534 .
              user='setpriv --reuid=65534 --regid=65534 --clear-groups'
            fi
            exec $user ./raincheck demo --exit --port 0
            """;

    @Test
    @DisabledIfSystemProperty(named = "release.archive", matches = ".+", disabledReason = "The archive plays it")
    void playsANightThatBalances() {
        try (var directory = new DevDirectory()) {
            assertBalanced(directory.start(Map.of(), "demo", "--exit"));
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "release.archive", matches = ".+", disabledReason = "Needs -Prelease")
    void theArchivePlaysItForAUserWithNothingButJava() {
        Path home = Directories.temporary();
        try (Program demo = Program.start(
                "release",
                Map.of(
                        "RAINCHECK_DEV_BUNDLED", "true",
                        "JAVA_HOME", System.getProperty("java.home"),
                        "JAVA_OPTS", String.join(" ", Checkout.QUICK_JVM)),
                List.of("sh", "-c", AS_A_NEW_USER, "sh", home.toString(), System.getProperty("release.archive")))) {
            assertBalanced(demo);
            assertThat(home.resolve("my programs/.raincheck/redis/redis-server"))
                    .exists();
            assertThat(home.resolve("my programs/.raincheck/postgres/bundled-17"))
                    .exists();
        } finally {
            Directories.delete(home);
        }
    }

    private static void assertBalanced(Program demo) {
        assertThat(demo.awaitExit(0))
                .containsPattern("ok +Phones that got exactly two messages +1,200")
                .containsPattern("ok +Requests, each counted once +120,000")
                .containsPattern("ok +Payments that the wallet made +2,\\d{3}")
                .containsPattern("ok +Differences that the audit found +0")
                .contains("The night balances.")
                .doesNotContain("WRONG", "Exception");
    }
}
