package io.raincheck.sandbox.demo;

import static io.raincheck.sandbox.demo.Narrator.number;

import io.raincheck.sandbox.client.ApiClient;
import io.raincheck.sandbox.wechat.Delivery;
import io.raincheck.sandbox.wechat.WeChatStandIn;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/** The sale and its two reminders. */
final class SaleAct {
    private static final Duration FIRST_REMINDER_IN = Duration.ofSeconds(4);
    private static final Duration LAST_REMINDER_BEFORE = Duration.ofMinutes(5);
    private static final Set<String> UNFINISHED = Set.of("SCHEDULED", "QUEUED", "SENT");

    private final ApiClient api;
    private final Narrator narrator;
    private final Examples examples;
    private final String saleId;
    private final String path;
    private final String link;
    private long subscribers;

    SaleAct(ApiClient api, Narrator narrator, Examples examples, String saleId) {
        this.api = api;
        this.narrator = narrator;
        this.examples = examples;
        this.saleId = saleId;
        this.path = "/sales/" + saleId;
        // The link tells this night's messages from those of an earlier one that was cut short.
        this.link = examples.sale.path("url").asString() + "#" + saleId;
    }

    /** Gathers the subscribers while the sale is a day away, and then brings it forward. */
    void announce(Clock clock) {
        ObjectNode sale = examples.sale.deepCopy().put("url", link);
        api.put(
                path,
                sale.put("startsAt", clock.instant().plus(Duration.ofDays(1)).toString()));
        subscribers = api.post(path + "/subscriptions", examples.subscribers)
                .required("added")
                .asLong();
        narrator.tell("Sale %s (%s) has %s subscribers"
                .formatted(saleId, sale.path("title").asString(), number(subscribers)));

        Duration first = LAST_REMINDER_BEFORE.plus(examples.night.remindersApart());
        Instant startsAt = clock.instant().plus(FIRST_REMINDER_IN).plus(first).truncatedTo(ChronoUnit.SECONDS);
        sale.putArray("remindBefore").add(first.toString()).add(LAST_REMINDER_BEFORE.toString());
        api.put(path, sale.put("startsAt", startsAt.toString()));
    }

    void awaitReminder(int stage) {
        narrator.tell("Waiting for reminder " + stage);
        narrator.follow(
                "reminders finished",
                subscribers,
                examples.night.remindersApart(),
                () -> counts(stage).entrySet().stream()
                        .filter(count -> !UNFINISHED.contains(count.getKey()))
                        .mapToLong(Map.Entry::getValue)
                        .sum());
    }

    void report(WeChatStandIn wechat) {
        Map<String, Long> perPhone = wechat.deliveries().stream()
                .filter(message -> link.equals(message.link()))
                .collect(Collectors.groupingBy(Delivery::openid, Collectors.counting()));
        narrator.heading("Reminders");
        reportStage("First reminders", counts(1));
        reportStage("Second reminders", counts(2));
        narrator.check(
                "Subscriptions at status 2",
                subscribers,
                api.list(path + "/subscriptions").stream()
                        .filter(subscription -> subscription.path("status").asInt() == 2)
                        .count());
        narrator.check(
                "Phones that got exactly two messages",
                subscribers,
                perPhone.values().stream().filter(count -> count == 2).count());
    }

    private void reportStage(String name, Map<String, Long> counts) {
        narrator.check(name + " delivered", subscribers, counts.getOrDefault("DELIVERED", 0L));
        counts.forEach((state, count) -> {
            if (!state.equals("DELIVERED") && count > 0) {
                narrator.figure(name + " " + state, number(count));
            }
        });
    }

    private Map<String, Long> counts(int stage) {
        return api.get(path + "/stats")
                .required("items")
                .valueStream()
                .filter(row -> row.required("stage").asInt() == stage)
                .collect(Collectors.toMap(
                        row -> row.required("state").asString(),
                        row -> row.required("count").asLong(),
                        Long::sum));
    }
}
