package io.raincheck.app.dev;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataDirectoryTest {
    @TempDir
    Path root;

    @Test
    void aShellReadsAnyValueBackUnchanged() throws Exception {
        String value = "it's \"$HOME\" & `id` \\ 红包";
        try (var directory = new DataDirectory(root)) {
            directory.writeEnvFile(Map.of("VALUE", value));
            Process shell = new ProcessBuilder(
                            "sh",
                            "-c",
                            ". \"$0\"; printf %s \"$VALUE\"",
                            directory.envFile().toString())
                    .start();

            assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8)).isEqualTo(value);
        }
    }

    @Test
    void aServerKeepsItsPortUntilAnotherProgramTakesIt() throws Exception {
        try (var directory = new DataDirectory(root)) {
            int port = directory.port("redis");
            assertThat(directory.port("redis")).isEqualTo(port);

            try (var taken = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                assertThat(directory.port("redis")).isNotEqualTo(taken.getLocalPort());
            }
        }
    }

    @Test
    void onlyAnAddressThatIsNotItsOwnReplacesAServer() throws Exception {
        try (var directory = new DataDirectory(root)) {
            Map<String, String> environment = Map.of(
                    "RAINCHECK_KAFKA_BOOTSTRAP",
                    "127.0.0.1:" + directory.port("kafka"),
                    "RAINCHECK_POSTGRES_URL",
                    "jdbc:postgresql://127.0.0.1:" + directory.port("postgres") + "/raincheck",
                    "RAINCHECK_REDIS_URL",
                    "redis://127.0.0.1:" + (directory.port("redis") + 1),
                    "RAINCHECK_WALLET_URL",
                    "",
                    "RAINCHECK_ZONE",
                    "UTC",
                    "HOME",
                    "/home/ann");

            assertThat(Overrides.in(environment, root)).containsOnlyKeys("RAINCHECK_REDIS_URL", "RAINCHECK_ZONE");
        }
    }
}
