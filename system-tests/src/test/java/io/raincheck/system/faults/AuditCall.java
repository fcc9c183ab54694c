package io.raincheck.system.faults;

import io.raincheck.contracts.Json;
import io.raincheck.system.harness.Installation;
import io.raincheck.system.harness.Program;
import java.util.List;

/** {@code raincheck audit}, as a process of its own. It starts at once, and runs beside the other checks. */
final class AuditCall {
    private static final int MOST_QUOTED = 50;

    private final Program program;

    AuditCall(Installation installation) {
        program = installation.run("audit", "--json");
    }

    /** Empty only if the audit exits with 0. */
    List<String> differences() {
        int exitCode = program.awaitExit();
        if (exitCode == 0) {
            return List.of();
        }
        List<String> listed = program.output()
                .lines()
                .filter(line -> line.startsWith("{"))
                .flatMap(report ->
                        Json.MAPPER.readTree(report).path("differences").valueStream())
                .map(difference -> "audit of %s: %s"
                        .formatted(
                                difference.path("roundId").asString("the database"),
                                difference.path("detail").asString()))
                .limit(MOST_QUOTED)
                .toList();
        return listed.isEmpty() ? List.of("audit: exit code " + exitCode + ": " + program.output()) : listed;
    }
}
