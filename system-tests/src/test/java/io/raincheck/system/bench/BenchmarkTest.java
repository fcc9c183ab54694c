package io.raincheck.system.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class BenchmarkTest {
    @Test
    void aTinyRunBalancesItsBooksAndGivesEveryRatio(@TempDir Path directory) {
        Path json = directory.resolve("results.json");

        int exitCode = Benchmark.run(
                "grabs", "reminders", "--runs", "1", "--scale", "0.001", "--no-warm-up", "--json", json.toString());

        assertThat(exitCode).isZero();
        JsonNode ratios = Json.MAPPER.readTree(json).required("ratios");
        assertThat(ratios.values())
                .hasSize(7)
                .allSatisfy(row ->
                        assertThat(row.get("ratio").asDouble()).isPositive().isFinite());
    }

    @Test
    void aRatioIsOfTheMedians() {
        var report = new Report();
        for (double figure : new double[] {900, 100, 400}) {
            report.add("Work", "A", "items/s", 1000, figure);
        }
        report.add("Work", "B", "items/s", 1000, 150);
        report.add("Work", "B", "items/s", 1000, 50);

        report.compare("Work", "A", "B", "at least 3×");

        assertThat(report.markdown())
                .contains("| Work | A | 1,000 | 400 | 100 | 900 | items/s |", "| Work | A | B | 4.00× | at least 3× |");
    }
}
