package io.raincheck.notifier.channel;

import io.raincheck.contracts.Json;
import io.raincheck.notifier.channel.Outcome.Kind;
import io.raincheck.platform.dispatch.HttpReply;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** What reading a reply comes to on every channel. */
final class Replies {
    private static final Pattern MESSAGE_ID = Pattern.compile("[!-~]{1,128}");

    private Replies() {}

    /** Gives an answer and its JSON, which is a missing node if it is none, to {@code answered}. */
    static Outcome read(HttpReply reply, BiFunction<HttpReply.Answered, JsonNode, Outcome> answered) {
        if (reply instanceof HttpReply.Answered answer) {
            return answered.apply(answer, json(answer.body()));
        }
        return reply instanceof HttpReply.NotSent notSent
                ? Outcome.of(Kind.CHANNEL_FAULT, "UNREACHABLE", notSent.reason())
                : Outcome.of(Kind.IN_DOUBT, "NO_REPLY", ((HttpReply.Lost) reply).reason());
    }

    /** As text, because WeChat's ids do not fit a double. */
    static @Nullable String messageId(JsonNode field) {
        String id = field.asString("");
        return MESSAGE_ID.matcher(id).matches() && !id.equals("0") ? id : null;
    }

    static JsonNode json(String body) {
        try {
            return Json.MAPPER.readTree(body);
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }
}
