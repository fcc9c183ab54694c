package io.raincheck.app.operate;

import io.raincheck.app.cli.Table;
import io.raincheck.app.serve.Services;
import io.raincheck.contracts.Json;
import io.raincheck.operations.doctor.Doctor;
import io.raincheck.platform.check.Check;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "doctor",
        header = "Name each unsafe or broken setting, and how to mend it.",
        description = "Reaches Kafka, Redis, PostgreSQL, WeChat and the wallet with the settings that serve would use."
                + " It creates nothing, sends no message and moves no money.",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {"0:There is no fault. There may be notes.", "1:There is a fault."})
public final class DoctorCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec command;

    @Option(names = "--json", description = "Print the report as JSON.")
    boolean json;

    @Override
    public Integer call() {
        Doctor.Report report;
        try (var services = Services.forDiagnosis()) {
            report = Doctor.examine(services);
        }
        PrintWriter out = command.commandLine().getOut();
        if (json) {
            out.println(Json.MAPPER.writeValueAsString(report));
        } else {
            var table = new Table();
            for (Doctor.Result result : report.checks()) {
                if (result.findings().isEmpty()) {
                    table.row("ok", result.subject());
                }
                for (Check.Finding finding : result.findings()) {
                    table.row(
                                    finding.severity() == Check.Severity.FAULT ? "FAULT" : "note",
                                    result.subject(),
                                    finding.problem())
                            .row("", "", "-> " + finding.remedy());
                }
            }
            table.print(out);
        }
        return report.healthy() ? 0 : 1;
    }
}
