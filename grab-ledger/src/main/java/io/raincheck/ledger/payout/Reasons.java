package io.raincheck.ledger.payout;

import io.raincheck.contracts.Json;
import io.raincheck.platform.dispatch.HttpReply;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Puts a reply that is not a success into one line for an operator. */
final class Reasons {
    private static final int MAX_LENGTH = 300;

    private Reasons() {}

    static String of(HttpReply reply) {
        if (reply instanceof HttpReply.Answered answer) {
            String said = oneLine(explanation(answer.body()));
            return "HTTP " + answer.status() + (said.isEmpty() ? "" : ": " + said);
        }
        return reply instanceof HttpReply.NotSent notSent ? notSent.reason() : ((HttpReply.Lost) reply).reason();
    }

    private static String explanation(String body) {
        try {
            JsonNode json = Json.MAPPER.readTree(body);
            return Stream.of("reason", "detail", "message", "error")
                    .map(json::path)
                    .filter(JsonNode::isString)
                    .map(JsonNode::asString)
                    .findFirst()
                    .orElse(body);
        } catch (JacksonException e) {
            return body;
        }
    }

    // PostgreSQL cannot store a NUL, and one such reply would fail its whole batch for ever.
    private static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\s]+", " ")
                .codePoints()
                .limit(MAX_LENGTH)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString()
                .strip();
    }
}
