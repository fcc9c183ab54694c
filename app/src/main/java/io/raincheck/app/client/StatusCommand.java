package io.raincheck.app.client;

import static io.raincheck.app.client.Cells.count;
import static io.raincheck.app.client.Cells.text;

import io.raincheck.app.cli.Table;
import io.raincheck.contracts.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "status",
        header = "Show what waits, and what needs attention.",
        description = "Exits with 1 for a topic that is over 30 s behind, a dead letter, a pause of the wallet or of"
                + " reminders, or a rejected payout.")
public final class StatusCommand extends ClientCommand implements Callable<Integer> {
    private static final int LATE_SECONDS = 30;

    @Override
    public Integer call() {
        ObjectNode all = Json.MAPPER.createObjectNode();
        all.set("backlog", items("/backlog"));
        all.set("deadLetters", items("/dead-letters"));
        all.set("reminderChannel", api().get("/reminder-channel"));
        all.set("wallet", api().get("/wallet"));
        all.set("tasks", items("/tasks").removeIf(task -> !text(task, "state").equals("RUNNING")));
        List<String> attention = attention(all);
        attention.forEach(all.putArray("attention")::add);
        print(all, this::show);
        return attention.isEmpty() ? 0 : ClientFailure.REFUSED;
    }

    private static List<String> attention(JsonNode all) {
        var lines = new ArrayList<String>();
        for (JsonNode topic : all.path("backlog")) {
            if (topic.path("oldestAgeSeconds").asDouble() > LATE_SECONDS) {
                lines.add(text(topic, "topic") + " is behind. Is a " + text(topic, "role") + " running?");
            }
        }
        for (JsonNode topic : all.path("deadLetters")) {
            if (count(topic, "count") > 0) {
                lines.add(text(topic, "topic") + " has dead letters. See: raincheck dlt list");
            }
        }
        for (JsonNode pause : all.at("/reminderChannel/pauses")) {
            String sale = pause.has("saleId") ? " of " + text(pause, "saleId") : "";
            lines.add("The reminders" + sale + " are paused: " + text(pause, "reason") + ". See: raincheck doctor");
        }
        JsonNode wallet = all.path("wallet");
        if (!text(wallet, "state").equals("RUNNING") && count(wallet, "waiting") > 0) {
            lines.add("Payouts wait, and the wallet is " + text(wallet, "state") + ". " + text(wallet, "reason"));
        }
        if (count(wallet, "rejected") > 0) {
            lines.add("The wallet rejected payouts. See: raincheck payout list --state REJECTED");
        }
        return lines;
    }

    private void show(JsonNode all) {
        var topics = new Table("TOPIC", "CONSUMER", "WAITING", "OLDEST (s)", "DEAD LETTERS");
        for (JsonNode topic : all.path("backlog")) {
            topics.row(
                    text(topic, "topic"),
                    text(topic, "role"),
                    count(topic, "waiting"),
                    Math.round(topic.path("oldestAgeSeconds").asDouble()),
                    all.path("deadLetters")
                            .valueStream()
                            .filter(letters -> letters.path("topic").equals(topic.path("topic")))
                            .mapToLong(letters -> count(letters, "count"))
                            .sum());
        }
        topics.print(out());
        out().println();
        var facts = new Table()
                .row("Reminders", waiting(all.path("reminderChannel")))
                .row("Payouts", waiting(all.path("wallet")));
        all.path("tasks").forEach(task -> facts.row("Running", text(task, "name")));
        all.path("attention").forEach(line -> facts.row("ATTENTION", line.asString()));
        facts.print(out());
    }

    private static String waiting(JsonNode sender) {
        return text(sender, "state") + ", " + Table.text(count(sender, "waiting")) + " waiting";
    }
}
