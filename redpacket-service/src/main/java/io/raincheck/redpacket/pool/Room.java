package io.raincheck.redpacket.pool;

import io.raincheck.contracts.Topics;
import io.raincheck.platform.redis.LuaScript;
import io.raincheck.redpacket.round.RoundStore;
import io.raincheck.redpacket.round.StoredRound;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.exceptions.JedisDataException;

/**
 * Keeps room in Redis for pools and leases. Losses give way, the largest keys first: without them a repeated request
 * is decided again, but without room no round could load.
 */
@Component
public final class Room {
    private static final LuaScript ROOM = new LuaScript(Room.class, "room.lua");
    private static final long MAX_RESERVE_BYTES = 64L << 20;

    /** Smaller keys stay: they would free next to nothing, and a quiet round should not pay for a loud one. */
    private static final long MIN_FORGOTTEN_BYTES = 4096;

    private static final int SIZE_SAMPLES = 32;

    /** From this long before a round starts, its pool matters more than later rounds' pools and than any losses. */
    private static final Duration URGENT = Duration.ofMinutes(1);

    /** A Redis master with a {@code maxmemory}. */
    private record Node(String id, long mostBytes, long usedBytes) {
        long reserve() {
            return Math.min(mostBytes / 10, MAX_RESERVE_BYTES);
        }

        /** How much must go for this much to be free. */
        long lacks(long bytes) {
            return bytes - (mostBytes - usedBytes);
        }
    }

    /** A key that can give way to a pool. */
    private record Spare(StoredRound round, String key, long bytes) {}

    private final UnifiedJedis redis;
    private final String prefix;
    private final RoundStore rounds;
    private final Tries tries;
    private final Troubles troubles;
    private final Clock clock;

    Room(UnifiedJedis redis, Topics topics, RoundStore rounds, Tries tries, Troubles troubles, Clock clock) {
        this.redis = redis;
        this.prefix = topics.prefix();
        this.rounds = rounds;
        this.tries = tries;
        this.troubles = troubles;
        this.clock = clock;
    }

    /** Forgets losses on each node that has less than its reserve free. */
    public void keep() {
        shortNodes().forEach(node -> forget(lossesOn(node), node.lacks(2 * node.reserve())));
    }

    /** Whether Redis refused a command because it has reached its {@code maxmemory}. */
    public static boolean isFull(JedisDataException refusal) {
        return String.valueOf(refusal.getMessage()).contains("OOM");
    }

    boolean isShort() {
        return !shortNodes().isEmpty();
    }

    /**
     * Whether so many more bytes fit beside a key. If they are needed soon, they may take most of the reserve. Later
     * rounds' pools and then losses give way, but only if that makes them fit.
     */
    boolean fits(String key, long bytes, Instant neededAt) {
        Node node = nodes(List.of(key)).get(key);
        if (node == null) {
            return true;
        }
        Instant soon = clock.instant().plus(URGENT);
        boolean urgent = neededAt.isBefore(soon);
        long lacking = node.lacks(bytes + (urgent ? node.reserve() / 4 : node.reserve()));
        if (lacking <= 0 || !urgent) {
            return lacking <= 0;
        }
        List<Spare> pools = spare(
                node,
                rounds.loadedToStartAfter(soon),
                round -> List.of(PoolKeys.of(prefix, round).packets()));
        List<Spare> losses = lossesOn(node);
        if (Stream.concat(pools.stream(), losses.stream())
                        .mapToLong(Spare::bytes)
                        .sum()
                < lacking) {
            return false;
        }
        forget(losses, lacking - unload(pools, lacking));
        return true;
    }

    /** Redis's estimate of a key's size. */
    long bytes(String key) {
        try {
            return Objects.requireNonNullElse(redis.memoryUsage(key, SIZE_SAMPLES), 0L);
        } catch (JedisDataException commandNotAllowed) {
            return 0;
        }
    }

    /** Returns the bytes freed. The keeper loads each pool again when there is room. */
    private long unload(List<Spare> pools, long bytes) {
        long freed = 0;
        for (Spare pool : pools) {
            if (freed < bytes && rounds.deactivate(pool.round())) {
                redis.unlink(pool.key());
                freed += pool.bytes();
            }
        }
        return freed;
    }

    private void forget(List<Spare> largestFirst, long bytes) {
        var roundIds = new LinkedHashSet<String>();
        long freed = 0;
        for (int i = 0; i < largestFirst.size() && freed < bytes; i++) {
            Spare losses = largestFirst.get(i);
            redis.unlink(losses.key());
            freed += losses.bytes();
            roundIds.add(losses.round().id());
        }
        roundIds.forEach(troubles::lossesForgotten);
    }

    private List<Spare> lossesOn(Node node) {
        return spare(
                node,
                rounds.started(),
                round -> Stream.concat(
                                tries.keys(round).all().stream(),
                                Stream.of(PoolKeys.of(prefix, round).losses()))
                        .toList());
    }

    /** Those of the rounds' keys that lie on the node, the largest first. */
    private List<Spare> spare(Node node, List<StoredRound> among, Function<StoredRound, List<String>> keys) {
        var found = new ArrayList<Spare>();
        for (StoredRound round : among) {
            nodes(keys.apply(round)).forEach((key, holder) -> {
                long bytes = holder.id().equals(node.id()) ? bytes(key) : 0;
                if (bytes >= MIN_FORGOTTEN_BYTES) {
                    found.add(new Spare(round, key, bytes));
                }
            });
        }
        found.sort(Comparator.comparingLong(Spare::bytes).reversed());
        return found;
    }

    private List<Node> shortNodes() {
        var byId = new HashMap<String, Node>();
        nodes(IntStream.range(0, TriesKeys.SHARDS)
                        .mapToObj(shard -> TriesKeys.stem(prefix, shard))
                        .toList())
                .values()
                .forEach(node -> byId.put(node.id(), node));
        return byId.values().stream()
                .filter(node -> node.lacks(node.reserve()) > 0)
                .toList();
    }

    /** The node of each key, unless it has no limit. */
    private Map<String, Node> nodes(List<String> keys) {
        List<Object> replies = ROOM.runAll(
                redis,
                keys.stream()
                        .map(key -> new LuaScript.Call(List.of(key), List.of()))
                        .toList());
        var nodes = new HashMap<String, Node>();
        for (int i = 0; i < keys.size(); i++) {
            if (replies.get(i) instanceof List<?> reply && !reply.isEmpty()) {
                nodes.put(keys.get(i), new Node((String) reply.get(0), (Long) reply.get(1), (Long) reply.get(2)));
            }
        }
        return nodes;
    }
}
