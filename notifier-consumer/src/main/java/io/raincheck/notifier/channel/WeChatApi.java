package io.raincheck.notifier.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.raincheck.contracts.Json;
import io.raincheck.notifier.channel.Outcome.Kind;
import io.raincheck.platform.dispatch.HttpPoster;
import io.raincheck.platform.dispatch.HttpReply;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Calls one of WeChat's endpoints with an access token. Tokens come from {@code stable_token}, which gives every
 * process the same one, so processes never invalidate each other's and need no shared store.
 */
final class WeChatApi {
    /** WeChat hands out the next token in the last five minutes of one. */
    private static final Duration RENEW_BEFORE = Duration.ofMinutes(4);

    private static final Duration RENEW_AGAIN = Duration.ofSeconds(10);

    /** The endpoint's address with a token in it, which must never be logged. */
    private static final class Grant {
        final URI address;
        final Instant expiresAt;
        final boolean refusedBefore;
        volatile boolean refused;

        Grant(URI address, Instant expiresAt, @Nullable Grant previous) {
            this.address = address;
            this.expiresAt = expiresAt;
            this.refusedBefore = previous != null && previous.refused && previous.address.equals(address);
        }
    }

    private final HttpPoster http;
    private final Clock clock;
    private final URI tokenAddress;
    private final String endpoint;
    private final byte[] tokenRequest;
    private volatile @Nullable Grant grant;
    private Instant renewAt = Instant.MIN;

    WeChatApi(WeChatSettings settings, String path, HttpPoster http, Clock clock) {
        this.http = http;
        this.clock = clock;
        String base = settings.url().replaceFirst("/+$", "");
        this.tokenAddress = URI.create(base + "/cgi-bin/stable_token");
        this.endpoint = base + path + "?access_token=";
        this.tokenRequest = Json.MAPPER.writeValueAsBytes(
                Map.of("grant_type", "client_credential", "appid", settings.appid(), "secret", settings.secret()));
    }

    /** Fetches a token if one is needed. However many calls were refused together, it fetches once. */
    synchronized Optional<Outcome> prepare(boolean afresh) {
        Grant old = grant;
        Instant now = clock.instant();
        boolean usable = !afresh && old != null && !old.refused && now.isBefore(old.expiresAt);
        if (usable && now.isBefore(renewAt)) {
            return Optional.empty();
        }
        HttpReply reply = http.post(tokenAddress, Map.of(), tokenRequest);
        JsonNode body = Replies.json(reply instanceof HttpReply.Answered answer ? answer.body() : "");
        String token = body.path("access_token").asString("");
        renewAt = now.plus(RENEW_AGAIN);
        if (token.isEmpty()) {
            return usable ? Optional.empty() : Optional.of(WeChatReplies.ofTokenFailure(reply));
        }
        Instant expiresAt = now.plusSeconds(body.path("expires_in").asInt(0));
        grant = new Grant(URI.create(endpoint + URLEncoder.encode(token, UTF_8)), expiresAt, old);
        if (expiresAt.minus(RENEW_BEFORE).isAfter(renewAt)) {
            renewAt = expiresAt.minus(RENEW_BEFORE);
        }
        return Optional.empty();
    }

    Outcome post(Object message) {
        Grant used = grant;
        if (used == null) {
            throw new IllegalStateException("The channel was not prepared");
        }
        Outcome outcome =
                WeChatReplies.ofSend(http.post(used.address, Map.of(), Json.MAPPER.writeValueAsBytes(message)));
        if (!outcome.reason().equals(WeChatReplies.STALE_TOKEN)) {
            return outcome;
        }
        used.refused = true;
        // WeChat hands out the very token that it refuses: asking again at full speed would not help.
        return used.refusedBefore ? Outcome.of(Kind.CHANNEL_FAULT, "TOKEN_REFUSED", outcome.describe()) : outcome;
    }
}
