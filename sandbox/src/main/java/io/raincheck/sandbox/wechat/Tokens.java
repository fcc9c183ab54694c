package io.raincheck.sandbox.wechat;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** Access tokens from both of WeChat's endpoints. The two kinds do not affect each other. */
final class Tokens {
    private static final Duration LIFETIME = Duration.ofHours(2);
    private static final Duration OVERLAP = Duration.ofMinutes(5);

    private final Switches switches;
    private final Clock clock;
    private final Map<String, Instant> expiries = new HashMap<>();
    private String classic = "";
    private String stable = "";
    private long calls;

    Tokens(Switches switches, Clock clock) {
        this.switches = switches;
        this.clock = clock;
    }

    synchronized Reply issueClassic(Call call) {
        int error = check(call.parameter("grant_type"), call.parameter("appid"), call.parameter("secret"));
        if (error != 0) {
            return Reply.error(error, "cannot issue a token");
        }
        Instant retirement = clock.instant().plus(OVERLAP);
        expiries.computeIfPresent(classic, (token, expiry) -> expiry.isBefore(retirement) ? expiry : retirement);
        classic = mint();
        return grant(classic);
    }

    synchronized Reply issueStable(Call call) {
        JsonNode body = call.json();
        int error = check(
                body.path("grant_type").asString(""),
                body.path("appid").asString(""),
                body.path("secret").asString(""));
        if (!call.isPost() || error != 0) {
            return Reply.error(call.isPost() ? error : 43002, "cannot issue a token");
        }
        if (body.path("force_refresh").asBoolean(false)) {
            expiries.remove(stable);
        }
        if (remaining(stable).compareTo(OVERLAP) < 0) {
            stable = mint();
        }
        return grant(stable);
    }

    /** The errcode that a business call with this token gets, or 0. */
    synchronized int verdict(String token) {
        if (!expiries.containsKey(token)) {
            return token.isEmpty() ? 41001 : 40001;
        }
        return remaining(token).isNegative() ? 42001 : 0;
    }

    synchronized void revoke() {
        expiries.clear();
    }

    synchronized long calls() {
        return calls;
    }

    private int check(String grantType, String appid, String secret) {
        calls++;
        if (!grantType.equals("client_credential")) {
            return 40002;
        }
        if (!appid.equals(WeChatStandIn.APPID)) {
            return appid.isEmpty() ? 41002 : 40013;
        }
        if (!secret.equals(WeChatStandIn.SECRET)) {
            return secret.isEmpty() ? 41004 : 40125;
        }
        return switches.tokenError;
    }

    private String mint() {
        String token = UUID.randomUUID().toString();
        expiries.put(token, clock.instant().plus(LIFETIME));
        return token;
    }

    private Duration remaining(String token) {
        return Duration.between(clock.instant(), expiries.getOrDefault(token, Instant.EPOCH));
    }

    private Reply grant(String token) {
        return Reply.json(
                200,
                Map.of("access_token", token, "expires_in", remaining(token).toSeconds()));
    }
}
