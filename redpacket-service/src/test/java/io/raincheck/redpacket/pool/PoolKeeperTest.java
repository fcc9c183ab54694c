package io.raincheck.redpacket.pool;

import static io.raincheck.contracts.grab.Outcome.CAPPED;
import static io.raincheck.contracts.grab.Outcome.SOLD_OUT;
import static io.raincheck.contracts.grab.Outcome.WON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.redpacket.SteppedRound;
import io.raincheck.redpacket.grab.Worker;
import io.raincheck.redpacket.round.StoredRound;
import io.raincheck.redpacket.win.RequestKeys;
import io.raincheck.redpacket.win.WinStore;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoolKeeperTest extends SteppedRound {
    private final PoolKeeper keeper = SERVICE.bean(PoolKeeper.class);

    @ParameterizedTest
    @ValueSource(strings = {"counts", "packets", "wins", "users"})
    void anEvictedKeyIsNoticedBeforeAnythingIsDecided(String key) {
        define(5, "");
        GrabResult won = grab("a", "q");
        assertThat(redis.del(PoolKeys.of(SERVICE.topics().prefix(), stored()).copy() + ":" + key))
                .isOne();

        assertThat(Worker.answerAtOnce(SERVICE, List.of(request("b", "q")))).isEmpty();
        assertThat(stored().poolReady()).isFalse();
        assertThat(grab("b", "q").outcome()).isEqualTo(WON);
        assertThat(grab("a", "q").packet()).isEqualTo(won.packet());
        assertThat(grab("a", "more").outcome()).isEqualTo(CAPPED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "X", "Sold", "-", "1", "1:", "0:1", "+1:1", "6:1", "1:2", "=1:1", "99999999999:1"})
    void aReplyThatTheScriptDoesNotListIsNoAnswer(String garbage) {
        define(5, "");
        redis.hset(PoolKeys.of(SERVICE.topics().prefix(), stored()).losses(), RequestKeys.inRound("a", "q"), garbage);

        assertThat(Worker.answerAtOnce(SERVICE, List.of(request("a", "q")))).isEmpty();
        assertThat(storedWins()).isZero();
        keeper.tend(id);
        assertThat(Worker.answerWaiting(SERVICE))
                .extracting(GrabResult::outcome)
                .containsExactly(WON);
    }

    @Test
    void aRebuilderThatFrozeCannotReplaceTheLivePool() {
        SERVICE.call("PUT", path, definition(5, ""));
        StoredRound frozen = keeper.disown(id).orElseThrow();
        GrabResult won = grab("a", "q");
        long live = stored().epoch();
        var keys = redisKeys();

        assertThat(keeper.load(frozen)).startsWith("gave up");
        assertThat(redisKeys()).isEqualTo(keys);
        assertThat(grab("b", "q").packet().number()).isEqualTo(won.packet().number() + 1);
        assertThat(stored().epoch()).isEqualTo(live);
    }

    @Test
    void aLoadThatRedisDidNotKeepAsWrittenIsNotActivated() {
        SERVICE.call("PUT", path, definition(5, ""));
        StoredRound loading = keeper.disown(id).orElseThrow();
        // A chunk too many, as after a resent command, has the same effect on the sizes as one wiped away.
        redis.rpush(PoolKeys.of(SERVICE.topics().prefix(), loading).packets(), "1");
        assertThat(keeper.load(loading)).startsWith("gave up");
        assertThat(stored().poolReady()).isFalse();
        assertThat(crowd("u", 6)).filteredOn(result -> result.outcome() == WON).hasSize(5);
    }

    @Test
    void aTopUpNeedsNoPushAndKeepsEarlierAnswers() {
        define(1, "");
        GrabResult won = grab("a", "q");
        assertThat(grab("b", "q").outcome()).isEqualTo(SOLD_OUT);
        assertThat(topUp("more", 2).status()).isEqualTo(201);

        assertThat(grab("b", "q").outcome()).isEqualTo(SOLD_OUT);
        assertThat(grab("a", "q").packet()).isEqualTo(won.packet());
        assertThat(grab("b", "new").packet().amount()).isEqualTo(7);
        assertThat(poolKeys()).as("one copy, and the list of copies").hasSize(5);
    }

    @Test
    void aTopUpTakesThePoolOverWithAWinThatIsStillToBeConfirmed() {
        define(3, "");
        grab("a", "q");
        draw(request("b", "q"));
        topUp("more", 2);

        assertThat(crowd("u", 4).stream()
                        .map(result ->
                                result.packet() == null ? 0 : result.packet().number()))
                .containsExactly(3, 4, 5, 0);
        assertThat(grab("b", "q").packet().number()).isEqualTo(2);
    }

    @Test
    void aTopUpDoesNotTakeOverAPartialPool() {
        define(2, "");
        GrabResult won = grab("a", "q");
        redis.del(PoolKeys.of(SERVICE.topics().prefix(), stored()).wins());
        topUp("more", 1);

        assertThat(grab("a", "q").packet()).isEqualTo(won.packet());
        assertThat(crowd("u", 3)).extracting(GrabResult::outcome).containsExactly(WON, WON, SOLD_OUT);
    }

    @Test
    void aPoolThatDoesNotFitLeavesRedisAsItFoundIt() {
        SERVICE.call("PUT", path, definition(500_000, ""));
        String used = redis.info("memory").replaceAll("(?s).*\\bused_memory:(\\d+).*", "$1");
        redis.configSet("maxmemory", Long.toString(Long.parseLong(used) + (1 << 20)));
        try {
            assertThatThrownBy(() -> keeper.load(stored())).hasMessageContaining("OOM");
        } finally {
            redis.configSet("maxmemory", "0");
        }
        assertThat(redisKeys()).isEmpty();
    }

    @Test
    void aLargePoolIsRebuiltAcrossPagesOfTheLedger() {
        define(12_000, "");
        List<GrabResult> before = crowd("u", 5500);
        redis.flushAll();
        List<GrabResult> after = crowd("u", 12_001);
        assertThat(after.subList(0, 5500).stream().map(GrabResult::packet).toList())
                .isEqualTo(before.stream().map(GrabResult::packet).toList());
        assertThat(after.get(12_000).outcome()).isEqualTo(SOLD_OUT);
        assertThat(SERVICE.bean(WinStore.class).byUser(id, null, 20_000)).hasSize(12_000);
    }
}
