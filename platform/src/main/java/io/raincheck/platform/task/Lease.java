package io.raincheck.platform.task;

import io.raincheck.platform.redis.LuaScript;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.params.SetParams;

/** One would-be holder's claim on a task. All that it does depends on its owner token being the one in Redis. */
final class Lease {
    private static final LuaScript SET_STATE = new LuaScript(Lease.class, "set-state.lua");
    private static final LuaScript RENEW = new LuaScript(Lease.class, "renew.lua");
    private static final LuaScript RELEASE = new LuaScript(Lease.class, "release.lua");

    /** What a task's state must be, or must not be, for a change to apply. */
    record Expectation(boolean equal, Task.State state) {
        static Expectation is(Task.State state) {
            return new Expectation(true, state);
        }

        static Expectation isNot(Task.State state) {
            return new Expectation(false, state);
        }
    }

    private final UnifiedJedis redis;
    private final List<String> keys;
    private final Duration term;
    private final String owner = UUID.randomUUID().toString();

    Lease(UnifiedJedis redis, String stateKey, Duration term) {
        this.redis = redis;
        this.keys = List.of(stateKey + ":lease", stateKey);
        this.term = term;
    }

    boolean acquire() {
        return redis.set(keys.get(0), owner, SetParams.setParams().nx().px(term.toMillis())) != null;
    }

    boolean renew() {
        return RENEW.test(redis, keys, List.of(owner, Long.toString(term.toMillis())));
    }

    boolean compareAndSet(Expectation expected, Task.State state, String result, Instant now, Duration keep) {
        return SET_STATE.test(
                redis,
                keys,
                List.of(
                        owner,
                        expected.equal() ? "==" : "~=",
                        expected.state().name(),
                        state.name(),
                        result,
                        now.toString(),
                        Long.toString(keep.toMillis())));
    }

    boolean release() {
        return RELEASE.test(redis, keys, List.of(owner));
    }
}
