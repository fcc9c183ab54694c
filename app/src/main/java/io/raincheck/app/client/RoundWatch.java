package io.raincheck.app.client;

import static io.raincheck.app.client.Cells.count;
import static io.raincheck.app.client.Cells.text;

import io.raincheck.contracts.Json;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Prints a line whenever a round's state or figures change. Once it has begun, it outlasts a server that is away. */
final class RoundWatch {
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private final ClientCommand command;
    private final String roundId;
    private @Nullable JsonNode last;

    RoundWatch(ClientCommand command, String roundId) {
        this.command = command;
        this.roundId = roundId;
    }

    void follow() throws InterruptedException {
        boolean away = false;
        // checkError is true once the reader of a pipe has left.
        while (!command.out().checkError()) {
            try {
                if (look()) {
                    return;
                }
                away = false;
            } catch (ClientFailure e) {
                if (last == null || e.getExitCode() != ClientFailure.UNREACHABLE) {
                    throw e;
                }
                if (!away) {
                    command.err().println("The figures are stale: " + e.getMessage());
                }
                away = true;
            }
            Thread.sleep(INTERVAL.toMillis());
        }
    }

    /** Returns true when nothing will change again. */
    private boolean look() {
        // In this order, final figures never come with a state from before the settlement.
        JsonNode stats = command.api().get(Api.path("/rounds/{}/stats", roundId));
        String state = text(command.api().get(Api.path("/rounds/{}", roundId)), "state");
        ObjectNode now = Json.MAPPER.createObjectNode().put("state", state).set("stats", stats);
        if (last == null || !figures(last).equals(figures(now))) {
            command.print(now, this::printLine);
            last = now;
        }
        return stats.path("final").asBoolean() || state.equals("CANCELLED");
    }

    // Before any traffic, asOf is the server's time.
    private static JsonNode figures(JsonNode look) {
        JsonNode copy = look.deepCopy();
        copy.withObjectProperty("stats").remove("asOf");
        return copy;
    }

    private void printLine(JsonNode now) {
        JsonNode stats = now.path("stats");
        if (last == null) {
            command.out()
                    .printf(
                            "%-19s  %-9s  %12s  %10s  %10s  %10s  %13s%n",
                            "AS OF", "STATE", "REQUESTS", "A SECOND", "WON", "LEFT", "YUAN WON");
        }
        long fen = stats.path("prizes")
                .valueStream()
                .filter(prize -> text(prize, "kind").equals("CASH"))
                .mapToLong(prize -> count(prize, "amountWon"))
                .sum();
        command.out()
                .printf(
                        Locale.ROOT,
                        "%-19s  %-9s  %,12d  %,10d  %,10d  %,10d  %,13.2f%n",
                        command.time(stats.path("asOf")),
                        stats.path("final").asBoolean() ? "FINAL" : text(now, "state"),
                        count(stats, "requests"),
                        last == null ? 0 : rate(last.path("stats"), stats),
                        count(stats.path("outcomes"), "WON"),
                        count(stats, "remaining"),
                        BigDecimal.valueOf(fen, 2));
    }

    private static long rate(JsonNode before, JsonNode after) {
        Duration between = Duration.between(Instant.parse(text(before, "asOf")), Instant.parse(text(after, "asOf")));
        return (count(after, "requests") - count(before, "requests"))
                * 1000
                / Math.max(INTERVAL.toMillis(), between.toMillis());
    }
}
