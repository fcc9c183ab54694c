package io.raincheck.app.client;

import static io.raincheck.app.client.Cells.count;
import static io.raincheck.app.client.Cells.text;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Decides what in a status an operator should look at. A part that is absent gives nothing. */
final class Attention {
    private static final int LATE_SECONDS = 30;
    private static final Duration LATE_REMINDER = Duration.ofMinutes(4);
    private static final Duration LATE_PAYOUT = Duration.ofMinutes(5);

    private final List<String> lines = new ArrayList<>();
    private final Instant now;

    private Attention(Instant now) {
        this.now = now;
    }

    static List<String> in(JsonNode status, Instant now) {
        var attention = new Attention(now);
        attention.topics(status);
        attention.reminders(status.path("reminderChannel"));
        status.path("sales").forEach(attention::sale);
        attention.payouts(status.path("wallet"));
        return attention.lines;
    }

    private void topics(JsonNode status) {
        for (JsonNode topic : status.path("backlog")) {
            if (topic.path("oldestAgeSeconds").asDouble() > LATE_SECONDS) {
                lines.add(text(topic, "topic") + " is behind. Is a " + text(topic, "role") + " running?");
            }
        }
        for (JsonNode topic : status.path("deadLetters")) {
            if (count(topic, "count") > 0) {
                lines.add(text(topic, "topic") + " has dead letters. See: raincheck dlt list");
            }
        }
    }

    private void reminders(JsonNode channel) {
        for (JsonNode pause : channel.path("pauses")) {
            String sale = pause.has("saleId") ? " of " + text(pause, "saleId") : "";
            lines.add("The reminders" + sale + " are paused: " + text(pause, "reason") + ". See: raincheck doctor");
        }
        Duration waited = since(channel.path("waitingSince"));
        if (text(channel, "state").equals("NOT_CONFIGURED") && count(channel, "waiting") > 0) {
            lines.add("Reminders wait, and the channel is NOT_CONFIGURED. See: raincheck doctor");
        } else if (waited.compareTo(LATE_REMINDER) >= 0) {
            lines.add(
                    "A reminder has waited " + waited.toMinutes() + " minutes. Are enough notifier-consumers running?");
        }
    }

    private void sale(JsonNode sale) {
        for (JsonNode warning : sale.path("warnings")) {
            if (text(warning, "code").equals("NO_PRODUCER")) {
                lines.add("Sale " + text(sale, "saleId") + ": " + text(warning, "message"));
            }
        }
    }

    private void payouts(JsonNode wallet) {
        String state = text(wallet, "state");
        Duration waited = since(wallet.path("oldestWonAt"));
        if (state.equals("NO_WORKER")) {
            lines.add("No grab-ledger runs, so no win is counted or paid");
        } else if (!state.equals("RUNNING") && count(wallet, "waiting") > 0) {
            lines.add("Payouts wait, and the wallet is " + state + ". " + text(wallet, "reason"));
        } else if (waited.compareTo(LATE_PAYOUT) >= 0) {
            lines.add("A payout has waited " + waited.toMinutes() + " minutes. See: raincheck payout list");
        }
        if (count(wallet, "rejected") > 0) {
            lines.add("The wallet rejected payouts. See: raincheck payout list --state REJECTED");
        }
    }

    private Duration since(JsonNode time) {
        return time.isString() ? Duration.between(Instant.parse(time.asString()), now) : Duration.ZERO;
    }
}
