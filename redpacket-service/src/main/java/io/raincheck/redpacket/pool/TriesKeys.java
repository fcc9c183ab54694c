package io.raincheck.redpacket.pool;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.kafka.common.utils.Utils;
import redis.clients.jedis.util.JedisClusterCRC16;

/** The Redis keys of a round's tries. Stored rounds depend on the number of shards, their tags and the hash. */
record TriesKeys(String prefix, String roundId, UUID drawId) {
    /** Divides evenly among 1, 2, 3, 4, 6 or 12 masters. */
    static final int SHARDS = 12;

    private static final int SLOTS_PER_SHARD = 16_384 / SHARDS;
    private static final List<String> TAGS =
            IntStream.range(0, SHARDS).mapToObj(TriesKeys::tag).toList();

    /** Kafka's own hash of a key, so that a batch from one partition of four touches only three shards. */
    static int shardOf(String userId) {
        return Utils.toPositive(Utils.murmur2(userId.getBytes(UTF_8))) % SHARDS;
    }

    /** What the keys of a shard start with, in every round. */
    static String stem(String prefix, int shard) {
        return prefix + "tries:{" + TAGS.get(shard) + "}:";
    }

    String of(int shard) {
        return stem(prefix, shard) + roundId + ":" + drawId;
    }

    List<String> all() {
        return IntStream.range(0, SHARDS).mapToObj(this::of).toList();
    }

    /** The first number whose slot lies near the middle of the shard's share of a cluster's slots. */
    private static String tag(int shard) {
        int middle = shard * SLOTS_PER_SHARD + SLOTS_PER_SHARD / 2;
        return IntStream.iterate(0, number -> number + 1)
                .mapToObj(Integer::toString)
                .filter(tag -> Math.abs(JedisClusterCRC16.getSlot(tag) - middle) < SLOTS_PER_SHARD / 4)
                .findFirst()
                .orElseThrow();
    }
}
