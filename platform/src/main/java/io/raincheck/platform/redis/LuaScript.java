package io.raincheck.platform.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.io.ClassPathResource;
import redis.clients.jedis.Response;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.exceptions.JedisNoScriptException;

/** A script that lies beside its caller's class. It is sent again whenever Redis has forgotten it. */
public final class LuaScript {
    private static final Logger log = LoggerFactory.getLogger(LuaScript.class);

    public record Call(List<String> keys, List<String> args) {}

    private final String source;
    private final String sha;

    public LuaScript(Class<?> caller, String file) {
        try {
            source = new ClassPathResource(file, caller).getContentAsString(UTF_8);
            sha = HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(source.getBytes(UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    public Object run(UnifiedJedis redis, List<String> keys, List<String> args) {
        try {
            return redis.evalsha(sha, keys, args);
        } catch (JedisNoScriptException e) {
            return redis.eval(source, keys, args);
        }
    }

    /**
     * Sends the calls in one pipeline, and returns their replies. Calls with the same keys run in order. The script must
     * be safe to repeat: a pipeline follows no redirection and sends no script, so a call that fails is made again alone.
     */
    public List<Object> runAll(UnifiedJedis redis, List<Call> calls) {
        if (calls.size() < 2) {
            return calls.stream()
                    .map(call -> run(redis, call.keys(), call.args()))
                    .toList();
        }
        var responses = new ArrayList<Response<Object>>(calls.size());
        try (var pipeline = redis.pipelined()) {
            calls.forEach(call -> responses.add(pipeline.evalsha(sha, call.keys(), call.args())));
        } catch (JedisException e) {
            // A cluster's client learns of a failover only from a single command.
            log.debug("A pipeline failed", e);
        }
        var replies = new ArrayList<Object>(calls.size());
        for (int i = 0; i < calls.size(); i++) {
            Call call = calls.get(i);
            Optional<Object> reply = i < responses.size() ? reply(responses.get(i)) : Optional.empty();
            replies.add(reply.orElseGet(() -> run(redis, call.keys(), call.args())));
        }
        return replies;
    }

    private static Optional<Object> reply(Response<Object> response) {
        try {
            return Optional.ofNullable(response.get());
        } catch (JedisException | IllegalStateException refusedOrNeverCame) {
            return Optional.empty();
        }
    }

    /** Runs a script that replies 1 or 0. */
    public boolean test(UnifiedJedis redis, List<String> keys, List<String> args) {
        return Long.valueOf(1).equals(run(redis, keys, args));
    }
}
