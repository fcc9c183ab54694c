package io.raincheck.redpacket.interleaving;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import redis.clients.jedis.UnifiedJedis;

/** The ways in which Redis loses data. */
final class RedisFaults {
    private final UnifiedJedis redis;
    private Map<String, byte[]> snapshot = Map.of();

    RedisFaults(UnifiedJedis redis) {
        this.redis = redis;
    }

    void wipe() {
        // FLUSHALL would also rewrite the append-only file, which takes longer than a whole seed.
        loseKeys("*");
    }

    void loseKeys(String pattern) {
        String[] keys = redis.keys(pattern).toArray(String[]::new);
        if (keys.length > 0) {
            redis.del(keys);
        }
    }

    void takeSnapshot() {
        snapshot = redis.keys("*").stream()
                .filter(key -> !key.contains("task"))
                .collect(Collectors.toMap(key -> key, redis::dump));
    }

    void rollBack() {
        wipe();
        snapshot.forEach((key, dump) -> redis.restore(key, 0, dump));
    }

    /** Those of its pool and its tries. */
    List<String> keysOf(String roundId) {
        return redis.keys("*" + roundId + "[:}]*").stream()
                .filter(key -> !key.contains("task"))
                .toList();
    }
}
