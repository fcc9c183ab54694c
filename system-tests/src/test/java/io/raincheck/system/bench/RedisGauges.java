package io.raincheck.system.bench;

import java.net.URI;
import java.util.stream.Stream;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.args.FlushMode;
import redis.clients.jedis.resps.Slowlog;

/** What one Redis node says about itself. */
final class RedisGauges implements AutoCloseable {
    private static final int TIMEOUT_MS = 60_000;

    private final Jedis redis;
    private long longestScriptMicros;

    RedisGauges(String url) {
        redis = connect(url);
        redis.configSet("slowlog-log-slower-than", "1000", "slowlog-max-len", "1000000");
        redis.slowlogReset();
    }

    static Jedis connect(String url) {
        URI uri = URI.create(url);
        return new Jedis(
                new HostAndPort(uri.getHost(), uri.getPort()),
                DefaultJedisClientConfig.builder(uri)
                        .autoNegotiateProtocol(false)
                        .timeoutMillis(TIMEOUT_MS)
                        .build());
    }

    /** Empties Redis, so that nothing that an earlier round left is freed in the middle of a measurement. */
    void wipe() {
        redis.flushAll(FlushMode.SYNC);
    }

    /** Without the slow log, which holds a copy of each slow command's arguments. */
    double usedBytes() {
        emptySlowLog();
        return sum("memory", "used_memory");
    }

    /** With the children that rewrite the append-only file. */
    double processorSeconds() {
        return sum("cpu", "used_cpu_sys", "used_cpu_user", "used_cpu_sys_children", "used_cpu_user_children");
    }

    /** Since this was made; 0 if no script took a millisecond. */
    double longestScriptMillis() {
        emptySlowLog();
        return (double) longestScriptMicros / 1000;
    }

    private void emptySlowLog() {
        longestScriptMicros = redis.slowlogGet(-1).stream()
                .filter(entry -> entry.getArgs().get(0).startsWith("EVAL"))
                .mapToLong(Slowlog::getExecutionTime)
                .reduce(longestScriptMicros, Math::max);
        redis.slowlogReset();
    }

    private double sum(String section, String... names) {
        return redis.info(section)
                .lines()
                .filter(line -> Stream.of(names).anyMatch(name -> line.startsWith(name + ":")))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.indexOf(':') + 1)))
                .sum();
    }

    @Override
    public void close() {
        redis.configSet("slowlog-log-slower-than", "10000", "slowlog-max-len", "128");
        redis.close();
    }
}
