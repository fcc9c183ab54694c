package io.raincheck.system.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.system.harness.Servers;
import java.net.URI;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.RedisClient;

/** The usual pool: a list of amounts and a hash of winners. It remembers no loss, and only Redis holds it. */
final class PlainPool implements AutoCloseable {
    private static final int THREADS = 20;
    private static final int CHUNK = 5_000;
    private static final String GRAB = """
            local held = redis.call('HGET', KEYS[2], ARGV[1])
            if held then return held end
            if ARGV[2] == 'unlucky' then return '0' end
            local amount = redis.call('LPOP', KEYS[1])
            if not amount then return '0' end
            redis.call('HSET', KEYS[2], ARGV[1], amount)
            return amount
            """;

    private final RedisClient redis = connect();
    private final String script = redis.scriptLoad(GRAB);

    private static RedisClient connect() {
        var pool = new ConnectionPoolConfig();
        pool.setMaxTotal(THREADS);
        pool.setMaxIdle(THREADS);
        URI url = URI.create(Servers.shared().redisUrl().get());
        return RedisClient.builder()
                .hostAndPort(url.getHost(), url.getPort())
                .clientConfig(DefaultJedisClientConfig.builder(url).build())
                .poolConfig(pool)
                .build();
    }

    void fill(Load load) {
        for (int from = 0; from < load.packets(); from += CHUNK) {
            redis.rpush(
                    amounts(load.roundId()),
                    IntStream.range(from, Math.min(load.packets(), from + CHUNK))
                            .mapToObj(packet -> Integer.toString(1 + packet % 199))
                            .toArray(String[]::new));
        }
    }

    long grabByScript(String roundId, String holder) {
        return call(roundId, List.of(holder));
    }

    /** A request that the chance refused still asks, since it may be a winner's repeat. */
    long missByScript(String roundId, String holder) {
        return call(roundId, List.of(holder, "unlucky"));
    }

    private long call(String roundId, List<String> arguments) {
        return Long.parseLong((String) redis.evalsha(script, List.of(amounts(roundId), winners(roundId)), arguments));
    }

    synchronized long grabUnderLock(String roundId, String userId) {
        String amount = redis.hget(winners(roundId), userId);
        if (amount == null && (amount = redis.lpop(amounts(roundId))) != null) {
            redis.hset(winners(roundId), userId, amount);
        }
        return amount == null ? 0 : Long.parseLong(amount);
    }

    /** Grabs a second, with no Kafka and no database. */
    double alone(Load load, BiConsumer<String, String> grab) {
        fill(load);
        double rate = Threads.rate(THREADS, load.requests(), index -> grab.accept(load.roundId(), Load.userId(index)));
        checkAndEmpty(load);
        return rate;
    }

    void checkAndEmpty(Load load) {
        assertThat(redis.hlen(winners(load.roundId()))).as("winners").isEqualTo(load.winners());
        redis.del(winners(load.roundId()), amounts(load.roundId()));
    }

    private static String amounts(String roundId) {
        return "plain:" + roundId + ":amounts";
    }

    private static String winners(String roundId) {
        return "plain:" + roundId + ":winners";
    }

    @Override
    public void close() {
        redis.close();
    }
}
