package io.raincheck.platform.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.springframework.core.io.ClassPathResource;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.exceptions.JedisNoScriptException;

/** A script that lies beside its caller's class. It is sent again whenever Redis has forgotten it. */
public final class LuaScript {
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

    /** Runs a script that replies 1 or 0. */
    public boolean test(UnifiedJedis redis, List<String> keys, List<String> args) {
        return Long.valueOf(1).equals(run(redis, keys, args));
    }
}
