package io.raincheck.redpacket.pool;

import static io.raincheck.contracts.grab.Outcome.CAPPED;
import static io.raincheck.contracts.grab.Outcome.LIMITED;
import static io.raincheck.contracts.grab.Outcome.MISSED;
import static io.raincheck.contracts.grab.Outcome.PAUSED;
import static io.raincheck.contracts.grab.Outcome.SOLD_OUT;
import static io.raincheck.contracts.grab.Outcome.WON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.platform.kafka.Received;
import io.raincheck.redpacket.SteppedRound;
import io.raincheck.redpacket.grab.Worker;
import io.raincheck.redpacket.win.RequestKeys;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.support.TransactionTemplate;

class TriesTest extends SteppedRound {
    private static final String HOPELESS = "\"winChance\": 1e-12,";

    private List<GrabResult> taps(String userId, int from, int to) {
        return Worker.answer(
                SERVICE,
                IntStream.range(from, to)
                        .mapToObj(i -> request(userId, "q" + i))
                        .toList());
    }

    private static List<Outcome> outcomes(List<GrabResult> results) {
        return results.stream().map(GrabResult::outcome).toList();
    }

    private Map<String, String> allInRedis() {
        return redisKeys().stream()
                .collect(Collectors.toMap(key -> key, key -> HexFormat.of().formatHex(redis.dump(key))));
    }

    private long bytesInRedis() {
        return redisKeys().stream().mapToLong(key -> redis.memoryUsage(key, 0)).sum();
    }

    /** Fails if the grabs read the ledger, or ask the pool, which is spoilt first. */
    private List<GrabResult> withoutLedgerOrPool(String group, int users) {
        redis.del(PoolKeys.of(SERVICE.topics().prefix(), stored()).copy() + ":counts");
        return SERVICE.bean(TransactionTemplate.class).execute(transaction -> {
            jdbc.sql("LOCK redpacket.wins").update();
            var results = CompletableFuture.supplyAsync(() -> crowd(group, users));
            assertThat(results).succeedsWithin(Duration.ofSeconds(7));
            assertThat(stored().poolReady()).isTrue();
            return results.join();
        });
    }

    @Test
    void sixtyTapsWinNoMoreThanThree() {
        define(1000, "\"maxWinsPerUser\": 100, \"maxTriesPerUser\": 3,");
        List<GrabResult> eager = taps("eager", 0, 60);

        assertThat(outcomes(eager.subList(0, 3)))
                .isEqualTo(outcomes(taps("calm", 0, 3)))
                .containsOnly(WON);
        assertThat(outcomes(eager.subList(3, 60))).containsOnly(LIMITED);
        assertThat(taps("eager", 0, 3))
                .extracting(GrabResult::outcome, GrabResult::repeat)
                .containsOnly(tuple(WON, true));
        assertThat(storedWins()).isEqualTo(6);
    }

    @Test
    void pastTheLimitABotGrowsNoState() {
        define(5, "\"maxTriesPerUser\": 3,");
        List<Outcome> first = outcomes(taps("bot", 0, 3));
        var before = allInRedis();

        assertThat(taps("bot", 3, 5000))
                .extracting(GrabResult::outcome, GrabResult::repeat)
                .containsOnly(tuple(LIMITED, false));
        assertThat(allInRedis()).isEqualTo(before);
        assertThat(outcomes(taps("bot", 0, 3))).isEqualTo(first).containsExactly(WON, CAPPED, CAPPED);
    }

    @Test
    void aRequestThatIsNotAdmittedIsNoTry() {
        define(5, HOPELESS + "\"maxTriesPerUser\": 1,");
        SERVICE.call("POST", path + "/pause", "");
        assertThat(outcomes(taps("u", 0, 3))).containsOnly(PAUSED);
        SERVICE.call("POST", path + "/resume", "");
        assertThat(outcomes(taps("u", 3, 5))).containsExactly(MISSED, LIMITED);
    }

    @Test
    void aWinnerGetsTheWinAgainEvenIfRedisForgotItAndTheirTriesAreUsedUp() {
        define(5, "\"maxTriesPerUser\": 1,");
        GrabResult won = grab("u", "q");
        redis.flushAll();
        assertThat(grab("u", "other").outcome()).isEqualTo(CAPPED);
        assertThat(grab("u", "q").packet()).isEqualTo(won.packet());
    }

    @Test
    void aLossTakesAtMostThirtyBytesEvenIfThePoolDecidedIt() {
        define(1000, "\"release\": \"EVEN\",");
        long before = bytesInRedis();
        for (int tap = 0; tap < 10; tap++) {
            String requestId = "0b0f6e0c-6f0e-4c53-9a51-00000000000" + tap;
            Worker.answer(
                    SERVICE,
                    IntStream.range(0, 4000)
                            .mapToObj(user -> request("o6_bmjrPTlm6_2sgVt7hMZO%05d".formatted(user), requestId))
                            .toList());
        }
        assertThat(storedWins()).isOne();
        assertThat((bytesInRedis() - before) / 40_000.0).isBetween(10.0, 30.0);
    }

    @Test
    void aBotWithoutALimitIsRememberedInShortPages() {
        define(5, HOPELESS);
        assertThat(taps("bot", 0, 20_000)).noneMatch(GrabResult::repeat);
        assertThat(taps("bot", 0, 20_000)).allMatch(GrabResult::repeat);
        String key = SERVICE.bean(Tries.class).keys(stored()).of(TriesKeys.shardOf("bot"));
        assertThat(redis.hvals(key)).allMatch(page -> page.length() < 700);
    }

    @Test
    void whatChanceRefusesTouchesNeitherThePoolNorTheLedger() {
        define(5, HOPELESS);
        assertThat(outcomes(withoutLedgerOrPool("u", 500))).containsOnly(MISSED);
    }

    @Test
    void aSoldOutRoundTouchesNeitherThePoolNorTheLedgerForANewRequest() {
        define(1, "");
        crowd("early", 2);
        Worker.learnSoldOutRounds(SERVICE);
        assertThat(outcomes(withoutLedgerOrPool("late", 20))).containsOnly(SOLD_OUT);
    }

    @Test
    void aRoundIsNotSoldOutWhileAWinIsDrawnAndNotStored() {
        define(1, "");
        draw(request("slow", "q"));
        assertThat(grab("other", "q").outcome()).isEqualTo(SOLD_OUT);
        Worker.learnSoldOutRounds(SERVICE);
        assertThat(grab("slow", "q").outcome()).isEqualTo(WON);
        redis.flushAll();
        assertThat(Worker.answerAtOnce(
                        SERVICE, List.of(new Received<>(request("slow", "q").value(), END))))
                .extracting(GrabResult::outcome)
                .containsExactly(WON);
    }

    @Test
    void cappedComesBeforeMissedAlsoAfterTheTriesAreLost() {
        define(50, "\"winChance\": 0.3,");
        int won = outcomes(taps("u", 0, 100)).indexOf(WON);
        assertThat(outcomes(taps("u", won + 1, 200))).containsOnly(CAPPED);
        SERVICE.bean(Tries.class).drop(id, stored().drawId());
        assertThat(outcomes(taps("u", 200, 300))).containsOnly(CAPPED);
    }

    @Test
    void twoCopiesOfARequestGetOneAnswerThoughAPacketIsReleasedBetweenThem() {
        define(100, "\"release\": \"EVEN\",");
        grab("first", "q");
        var slowCopy = draw(request("u", "q"));
        CLOCK.set(START.plusSeconds(50));
        var quickCopy = draw(request("u", "q"));
        assertThat(outcomes(slowCopy.get()))
                .isEqualTo(outcomes(quickCopy.get()))
                .containsExactly(WON);
    }

    @Test
    void aRoundThatTheReleaseLeftOpenKeepsItsLosses() {
        define(5, "");
        SERVICE.bean(Tries.class).drop(id, stored().drawId());
        redis.hset(PoolKeys.of(SERVICE.topics().prefix(), stored()).losses(), RequestKeys.inRound("u", "q"), "S");
        topUp("more", 1);

        assertThat(List.of(grab("u", "q"), grab("u", "q")))
                .extracting(GrabResult::outcome, GrabResult::repeat)
                .containsOnly(tuple(SOLD_OUT, true));
        assertThat(grab("u", "new").outcome()).isEqualTo(WON);
    }

    @Test
    void aFingerprintThatCollidesRepeatsALossAndMakesNoWin() {
        define(5, "");
        Tries tries = SERVICE.bean(Tries.class);
        tries.admit(List.of(new Ticket(0, stored(), request("u", "a").value(), 42, null, 0, false)));
        Tries.Sorted other =
                tries.admit(List.of(new Ticket(0, stored(), request("u", "b").value(), 42, null, 5, true)));
        assertThat(other.decided()).extracting(Decision::outcome).containsExactly(MISSED);
    }

    @Test
    void aRoundThatIsDefinedAnewLeavesNoTriesBehind() {
        CLOCK.set(START.minusSeconds(10));
        define(5, "");
        int keys = redisKeys().size();
        SERVICE.call("PUT", path, definition(6, ""));
        SERVICE.bean(PoolKeeper.class).tend(id);
        assertThat(redisKeys()).hasSize(keys);
    }
}
