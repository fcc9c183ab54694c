package io.raincheck.app.books;

import io.raincheck.app.serve.Services;
import io.raincheck.contracts.Json;
import io.raincheck.ledger.audit.Audit;
import io.raincheck.ledger.audit.AuditReport;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Checks the books. */
@Command(
        name = "audit",
        header = "Check that the books balance.",
        description = "Holds the ledger of wins against the budgets, the stored packets, the results topic, the"
                + " statistics and the payouts. It changes nothing and is safe during a round.",
        exitCodeOnExecutionException = 2,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {"0:The books balance.", "1:They do not.", "2:The audit could not run."})
public final class AuditCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec command;

    @Option(names = "--round", paramLabel = "ID", description = "Only this round.")
    @Nullable
    String round;

    @Option(names = "--json", description = "Print the report as JSON.")
    boolean json;

    @Override
    public Integer call() {
        AuditReport report;
        try (var services = Services.readOnly()) {
            report = services.getBean(Audit.class).run(round);
        }
        PrintWriter out = command.commandLine().getOut();
        if (json) {
            out.println(Json.MAPPER.writeValueAsString(report));
        } else {
            AuditText.print(report, out);
        }
        return report.balanced() ? 0 : 1;
    }
}
