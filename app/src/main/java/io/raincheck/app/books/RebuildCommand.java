package io.raincheck.app.books;

import io.raincheck.app.serve.Services;
import io.raincheck.contracts.Json;
import io.raincheck.ledger.stats.Rebuilt;
import io.raincheck.ledger.stats.StatsRebuild;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Computes the statistics again. */
@Command(
        name = "rebuild",
        header = "Compute the statistics again from the results topic.",
        description = "Runs beside the services, and dashboards keep their figures meanwhile. A round whose results"
                + " are no longer all on the topic is refused and keeps its figures.",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {"0:Every round was rebuilt.", "1:A round was refused, or the rebuild could not run."})
final class RebuildCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec command;

    @Option(names = "--round", paramLabel = "ID", description = "Only this round.")
    @Nullable
    String round;

    @Option(names = "--json", description = "Print the report as JSON, with the figures before and after.")
    boolean json;

    @Override
    public Integer call() {
        List<Rebuilt> report;
        try (var services = Services.headless()) {
            report = services.getBean(StatsRebuild.class).run(round);
        }
        PrintWriter out = command.commandLine().getOut();
        if (json) {
            out.println(Json.MAPPER.writeValueAsString(Map.of("rounds", report)));
        } else if (report.isEmpty()) {
            out.println("There is no round to rebuild.");
        } else {
            report.forEach(
                    rebuilt -> out.printf("%-9s  %s: %s%n", rebuilt.verdict(), rebuilt.roundId(), rebuilt.detail()));
        }
        return report.stream().anyMatch(rebuilt -> rebuilt.verdict() == Rebuilt.Verdict.REFUSED) ? 1 : 0;
    }
}
