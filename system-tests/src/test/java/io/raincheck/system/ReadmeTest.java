package io.raincheck.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.raincheck.system.harness.Checkout;
import io.raincheck.system.harness.Installation;
import io.raincheck.system.harness.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the README's own lines. */
class ReadmeTest {
    private static final Pattern SHELL_BLOCK = Pattern.compile("```sh\n(.*?)```", Pattern.DOTALL);

    @TempDir
    Path directory;

    @Test
    void itsLinesDefineARoundGrabAndReadTheResultAndTheStatistics() throws Exception {
        boolean installed = shell("command -v kcat && command -v curl").awaitExit() == 0;
        if (!installed) {
            System.err.println("Skipped the README's lines: they need kcat and curl.");
        }
        assumeTrue(installed, "kcat or curl is not installed");
        Files.writeString(
                Files.createDirectory(directory.resolve(".raincheck")).resolve("raincheck.env"),
                Installation.shared().environment().entrySet().stream()
                        .map(variable -> variable.getKey() + "='" + variable.getValue() + "'\n")
                        .collect(Collectors.joining()));
        String lines = clientLines("README.md");

        // A person types slower than the system answers. Every line is safe to repeat, so this does that instead.
        await().atMost(Program.PATIENCE)
                .untilAsserted(() -> assertThat(shell(lines).awaitExit(0))
                        .containsPattern(
                                "\"roundId\":\"hello\",\"userId\":\"ann\",\"requestId\":\"1\",\"outcome\":\"WON\"")
                        .containsPattern(
                                "\"roundId\":\"hello\",\"userId\":\"bo\",\"requestId\":\"1\",\"outcome\":\"WON\"")
                        .contains("\"remaining\":98,\"requests\":2,"));
    }

    @Test
    void theChineseReadmeHasTheSameLines() {
        assertThat(clientLines("README.zh-CN.md")).contains("kcat", "curl").isEqualTo(clientLines("README.md"));
    }

    private static String clientLines(String readme) {
        return SHELL_BLOCK
                .matcher(Checkout.read(readme))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains("curl ") || block.contains("kcat "))
                .flatMap(String::lines)
                .filter(line -> !line.startsWith("#"))
                .collect(Collectors.joining("\n"));
    }

    private Program shell(String lines) {
        return Program.start("readme", Map.of(), List.of("sh", "-ec", "cd \"$0\"\n" + lines, directory.toString()));
    }
}
