package io.raincheck.app.client;

import static io.raincheck.app.client.Cells.count;
import static io.raincheck.app.client.Cells.text;

import io.raincheck.app.cli.Table;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** One user's records in the order of time. {@code time} must give text that sorts. */
record UserTimeline(Function<JsonNode, String> time) {
    private record Event(String time, String what, String where, String detail) {}

    void print(JsonNode all, PrintWriter out) {
        var events = new ArrayList<Event>();
        all.path("subscriptions").forEach(each -> events.add(event(each, "subscribedAt", "subscribed", "saleId", "")));
        all.path("deliveries")
                .forEach(each -> events.add(
                        event(each, "occurredAt", "reminder " + count(each, "stage"), "saleId", state(each))));
        all.path("subscriptions").forEach(each -> events.addAll(undelivered(each, all.path("deliveries"))));
        all.path("wins").forEach(each -> events.add(event(each, "wonAt", "won", "roundId", packet(each))));
        all.path("payouts")
                .forEach(each ->
                        events.add(event(each, "changedAt", "payout", "roundId", packet(each) + " " + state(each))));
        all.path("blocks").forEach(each -> events.add(event(each, "at", text(each, "action"), "key", "")));
        events.sort(Comparator.comparing(Event::time));
        var table = new Table("TIME", "WHAT", "WHERE", "");
        events.forEach(event -> table.row(event.time(), event.what(), event.where(), event.detail()));
        if (table.isEmpty()) {
            out.println("Nothing is known of this user.");
        } else {
            table.print(out);
        }
    }

    /** The reminders that the notifier has no record of, such as those that are scheduled or were skipped. */
    private List<Event> undelivered(JsonNode subscription, JsonNode deliveries) {
        String saleId = text(subscription, "saleId");
        return subscription
                .path("reminders")
                .valueStream()
                .filter(reminder -> deliveries
                        .valueStream()
                        .noneMatch(delivery -> text(delivery, "saleId").equals(saleId)
                                && count(delivery, "stage") == count(reminder, "stage")
                                && text(delivery, "dueAt").equals(text(reminder, "dueAt"))))
                .map(reminder -> new Event(
                        time.apply(reminder.path(reminder.hasNonNull("occurredAt") ? "occurredAt" : "dueAt")),
                        "reminder " + count(reminder, "stage"),
                        saleId,
                        state(reminder)))
                .toList();
    }

    private Event event(JsonNode item, String timeField, String what, String whereField, String detail) {
        return new Event(time.apply(item.path(timeField)), what, text(item, whereField), detail);
    }

    private static String packet(JsonNode item) {
        return Cells.packet(item.path("packet"));
    }

    private static String state(JsonNode item) {
        return text(item, "state") + " " + text(item, "reason");
    }
}
