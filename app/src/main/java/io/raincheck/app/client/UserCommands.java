package io.raincheck.app.client;

import static io.raincheck.app.client.Api.path;
import static io.raincheck.app.client.Cells.count;
import static io.raincheck.app.client.Cells.text;

import io.raincheck.app.cli.Table;
import io.raincheck.contracts.Json;
import java.util.ArrayList;
import java.util.Comparator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "user", header = "Look one user up, and keep the blocklist.")
public final class UserCommands extends ClientCommand {
    private record Event(String time, String what, String where, String detail) {}

    @Command(name = "show", header = "Show a user's wins, payouts and reminders on one timeline.")
    void show(@Parameters(paramLabel = "USER") String id) {
        ObjectNode all = Json.MAPPER.createObjectNode();
        all.set("wins", items(path("/users/{}/wins", id)));
        all.set("payouts", items(path("/payouts?userId={}", id)));
        all.set("subscriptions", items(path("/users/{}/subscriptions", id)));
        all.set("deliveries", items(path("/users/{}/deliveries", id)));
        all.set("blocks", items(path("/blocked-users/{}/history", id)));
        print(all, this::timeline);
    }

    @Command(name = "block", header = "Answer BLOCKED to a user in every round.")
    void block(@Parameters(paramLabel = "USER") String id) {
        api().send("PUT", path("/blocked-users/{}", id));
        printBlocked(id, true);
    }

    @Command(name = "unblock", header = "Take a user off the blocklist.")
    void unblock(@Parameters(paramLabel = "USER") String id) {
        api().send("DELETE", path("/blocked-users/{}", id));
        printBlocked(id, false);
    }

    @Command(name = "blocked", header = "List the blocked users.")
    void blocked() {
        printList(
                items("/blocked-users"),
                new Table("USER", "SINCE", "KEY"),
                user -> Cells.of(text(user, "userId"), time(user.path("blockedAt")), text(user, "key")));
    }

    private void printBlocked(String id, boolean blocked) {
        print(
                Json.MAPPER.createObjectNode().put("userId", id).put("blocked", blocked),
                done -> out().println(id + (blocked ? " is blocked" : " is not blocked")));
    }

    private void timeline(JsonNode all) {
        var events = new ArrayList<Event>();
        all.path("subscriptions").forEach(each -> events.add(event(each, "subscribedAt", "subscribed", "saleId", "")));
        all.path("deliveries")
                .forEach(each -> events.add(
                        event(each, "occurredAt", "reminder " + count(each, "stage"), "saleId", state(each))));
        all.path("wins").forEach(each -> events.add(event(each, "wonAt", "won", "roundId", packet(each))));
        all.path("payouts")
                .forEach(each ->
                        events.add(event(each, "changedAt", "payout", "roundId", packet(each) + " " + state(each))));
        all.path("blocks").forEach(each -> events.add(event(each, "at", text(each, "action"), "key", "")));
        events.sort(Comparator.comparing(Event::time));
        var table = new Table("TIME", "WHAT", "WHERE", "");
        events.forEach(event -> table.row(event.time(), event.what(), event.where(), event.detail()));
        if (table.isEmpty()) {
            out().println("Nothing is known of this user.");
        } else {
            table.print(out());
        }
    }

    private Event event(JsonNode item, String timeField, String what, String whereField, String detail) {
        return new Event(time(item.path(timeField)), what, text(item, whereField), detail);
    }

    private static String packet(JsonNode item) {
        return Cells.packet(item.path("packet"));
    }

    private static String state(JsonNode item) {
        return text(item, "state") + " " + text(item, "reason");
    }
}
