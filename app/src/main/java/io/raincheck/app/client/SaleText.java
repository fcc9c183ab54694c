package io.raincheck.app.client;

import static io.raincheck.app.client.Cells.count;
import static io.raincheck.app.client.Cells.text;

import io.raincheck.app.cli.Table;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A sale for people. */
record SaleText(ClientCommand command) {
    /** Takes a sale, or its preview, which is only the message. */
    void applied(String heading, JsonNode sale) {
        boolean stored = sale.has("state");
        command.out().println(stored ? heading + ": " + text(sale, "state") + ", starts " + start(sale) : heading);
        var facts = new Table();
        sale.path("stages").forEach(stage -> facts.row("  reminder " + count(stage, "stage"), due(stage)));
        message(stored ? sale.path("message") : sale, facts).print(command.out());
        warnings(sale);
    }

    void whole(JsonNode all) {
        JsonNode sale = all.path("sale");
        var facts = new Table()
                .row("Sale", text(sale, "saleId") + "  " + text(sale, "title"))
                .row("State", text(sale, "state"))
                .row("Starts", start(sale))
                .row("Subscribers", count(sale, "subscribers"))
                .row("Message");
        message(sale.path("message"), facts).print(command.out());
        command.out().println();
        var stages = new Table("STAGE", "DUE", "DONE BY", "REMINDERS");
        for (JsonNode stage : all.path("progress")) {
            stages.row(text(stage, "stage"), due(stage), command.time(stage.path("expectedFinish")), states(stage));
            stage.path("reasons")
                    .forEach(why -> stages.row(
                            "",
                            "",
                            "",
                            "  " + Table.text(count(why, "count")) + " " + text(why, "state") + ": "
                                    + text(why, "reason")));
        }
        stages.print(command.out());
        warnings(sale);
    }

    void imported(JsonNode report) {
        long rejected = count(report, "rejectedCount");
        command.out()
                .printf(
                        "%s added, %s subscribed already, %s rejected%n",
                        Table.text(count(report, "added")),
                        Table.text(count(report, "existing")),
                        Table.text(rejected));
        var lines = new Table();
        report.path("rejected").forEach(line -> lines.row("  line " + count(line, "line"), text(line, "reason")));
        if (rejected > report.path("rejected").size()) {
            lines.row("  and more");
        }
        lines.print(command.out());
        warnings(report);
    }

    private static Table message(JsonNode message, Table table) {
        message.path("data").forEachEntry((field, value) -> table.row("  " + field, value.asString()));
        for (String link : new String[] {"url", "page"}) {
            if (message.has(link)) {
                table.row("  " + link, text(message, link));
            }
        }
        return table;
    }

    private static String states(JsonNode stage) {
        return stage.path("states")
                .propertyStream()
                .filter(state -> state.getValue().asLong() > 0)
                .map(state -> Table.text(state.getValue().asLong()) + " " + state.getKey())
                .collect(Collectors.joining(", "));
    }

    private void warnings(JsonNode holder) {
        holder.path("warnings")
                .forEach(warning -> command.out().println("Warning: " + Table.text(text(warning, "message"))));
    }

    private String start(JsonNode sale) {
        return command.time(sale.path("startsAt")) + " (" + command.zone() + ")";
    }

    private String due(JsonNode stage) {
        return command.time(stage.path("dueAt"));
    }
}
