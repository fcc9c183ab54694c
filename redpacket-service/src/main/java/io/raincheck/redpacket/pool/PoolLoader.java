package io.raincheck.redpacket.pool;

import io.raincheck.contracts.Topics;
import io.raincheck.platform.redis.LuaScript;
import io.raincheck.redpacket.round.StoredRound;
import io.raincheck.redpacket.win.Ledger;
import io.raincheck.redpacket.win.RequestKeys;
import io.raincheck.redpacket.win.Win;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import org.springframework.stereotype.Component;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.params.ZRangeParams;

/** Writes one epoch's copy of a pool from the ledger, in commands short enough to hold up no other round. */
@Component
final class PoolLoader {
    private static final int CHUNK = 5000;
    private static final LuaScript SEAL = new LuaScript(PoolLoader.class, "seal.lua");

    private final UnifiedJedis redis;
    private final String prefix;
    private final Ledger ledger;

    PoolLoader(UnifiedJedis redis, Topics topics, Ledger ledger) {
        this.redis = redis;
        this.prefix = topics.prefix();
        this.ledger = ledger;
    }

    /** Loads the copy, and says whether Redis has all of it. Nothing is confirmed meanwhile, so the ledger stands still. */
    boolean load(StoredRound round) {
        PoolKeys keys = PoolKeys.of(prefix, round);
        redis.zadd(keys.copies(), (double) round.epoch(), keys.copy());
        var won = new BitSet();
        int users = loadWins(round, keys, won);
        int total = round.round().packets();
        var numbers = new ArrayList<String>(CHUNK);
        for (int number = won.nextClearBit(1); number <= total; ) {
            numbers.add(Integer.toString(number));
            number = won.nextClearBit(number + 1);
            if (numbers.size() == CHUNK || number > total) {
                redis.rpush(keys.packets(), numbers.toArray(String[]::new));
                numbers.clear();
            }
        }
        return SEAL.test(
                redis,
                PoolKeys.ofCopy(keys.copy()),
                List.of(Integer.toString(total), Integer.toString(total - won.cardinality()), Integer.toString(users)));
    }

    /** Returns how many users have won, and marks their packets. */
    private int loadWins(StoredRound round, PoolKeys keys, BitSet won) {
        int users = 0;
        Win last = null;
        var freePlaces = new StringBuilder();
        for (List<Win> page = ledger.byUser(round.id(), null, CHUNK);
                !page.isEmpty();
                page = ledger.byUser(round.id(), last, CHUNK)) {
            var answers = new HashMap<String, String>();
            var places = new HashMap<String, String>();
            for (Win win : page) {
                int previous = last != null && last.userId().equals(win.userId()) ? last.nth() : 0;
                if (previous == 0) {
                    users++;
                    freePlaces.setLength(0);
                }
                // A user's second win can commit and the first not. That place is free again.
                for (int nth = previous + 1; nth < win.nth(); nth++) {
                    freePlaces.append(',').append(nth);
                }
                places.put(win.userId(), win.nth() + freePlaces.toString());
                answers.put(
                        RequestKeys.inRound(win.userId(), win.requestId()),
                        win.packet().number() + ":" + win.nth());
                won.set(win.packet().number());
                last = win;
            }
            redis.hset(keys.wins(), answers);
            redis.hset(keys.users(), places);
        }
        return users;
    }

    /** Removes the copies of earlier epochs. */
    void dropOlder(StoredRound round) {
        PoolKeys keys = PoolKeys.of(prefix, round);
        redis.zrange(keys.copies(), ZRangeParams.zrangeByScoreParams(0, round.epoch() - 1.0))
                .forEach(copy -> drop(keys, copy));
    }

    void drop(StoredRound round) {
        PoolKeys keys = PoolKeys.of(prefix, round);
        drop(keys, keys.copy());
    }

    /** Removes all that Redis holds of a finished round. */
    void dropAll(StoredRound round) {
        dropOlder(round);
        drop(round);
        redis.unlink(PoolKeys.of(prefix, round).losses());
    }

    private void drop(PoolKeys keys, String copy) {
        redis.unlink(PoolKeys.ofCopy(copy).toArray(String[]::new));
        redis.zrem(keys.copies(), copy);
    }
}
