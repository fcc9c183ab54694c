package io.raincheck.redpacket.grab;

import static io.raincheck.contracts.grab.Outcome.CAPPED;
import static io.raincheck.contracts.grab.Outcome.SOLD_OUT;
import static io.raincheck.contracts.grab.Outcome.WON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.platform.kafka.Received;
import io.raincheck.redpacket.SteppedRound;
import io.raincheck.redpacket.settlement.Settler;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** What may happen between Redis deciding and PostgreSQL confirming, and what Redis may have forgotten. */
class ConfirmationTest extends SteppedRound {
    private Supplier<List<GrabResult>> decide(String userId, String requestId) {
        return draw(request(userId, requestId));
    }

    private static boolean confirm(Supplier<List<GrabResult>> rest) {
        return rest.get().stream().anyMatch(result -> result.outcome() == WON);
    }

    private Runnable snapshot() {
        Map<String, byte[]> dumps = redisKeys().stream().collect(Collectors.toMap(key -> key, redis::dump));
        return () -> {
            redisKeys().forEach(redis::del);
            dumps.forEach((key, dump) -> redis.restore(key, 0, dump));
        };
    }

    @Test
    void aPauseBetweenTheStepsDoesNotUndoAWin() {
        define(5, "");
        var won = decide("u", "q");
        SERVICE.call("POST", path + "/pause", "");
        assertThat(confirm(won)).isTrue();
        assertThat(storedWins()).isOne();
    }

    @Test
    void aWinOfAnEarlierEpochIsNotConfirmed() {
        define(5, "");
        var stale = decide("u", "q");
        topUp("more", 1);
        assertThat(confirm(stale)).isFalse();
        assertThat(storedWins()).isZero();
    }

    @Test
    void aWorkerThatWakesAfterSettlementAddsNothing() {
        define(5, "");
        var late = decide("u", "q");
        SERVICE.call("POST", path + "/close", "");
        CLOCK.set(END);
        SERVICE.bean(Settler.class).settleDue();
        assertThat(stored().finished()).isTrue();
        assertThat(confirm(late)).isFalse();
        assertThat(storedWins()).isZero();
    }

    @Test
    void aWinWhoseWorkerDiedIsStoredWhenItsRequestComesAgain() {
        define(5, "");
        decide("u", "q");
        assertThat(grab("u", "q").packet().number()).isOne();
        assertThat(storedWins()).isOne();
    }

    @Test
    void aFirstWinThatNeverCommittedLeavesItsPlaceFree() {
        define(10, "\"maxWinsPerUser\": 4,");
        decide("u", "first");
        decide("u", "second");
        assertThat(confirm(decide("u", "third"))).isTrue();
        redis.flushAll();
        assertThat(List.of(grab("u", "a"), grab("u", "b"), grab("u", "c"), grab("u", "d")))
                .extracting(GrabResult::outcome)
                .containsExactly(WON, WON, WON, CAPPED);
    }

    @Test
    void aRolledBackRedisGivesNoPacketTwice() {
        define(3, "");
        Runnable rollBack = snapshot();
        GrabResult first = grab("a", "q");
        rollBack.run();
        assertThat(grab("b", "q").packet().number()).isNotEqualTo(first.packet().number());
        assertThat(grab("a", "q").packet()).isEqualTo(first.packet());
    }

    @Test
    void aRolledBackRedisCannotTurnAWinIntoARefusal() {
        define(3, "");
        Runnable rollBack = snapshot();
        GrabResult won = grab("a", "q");
        SERVICE.call("POST", path + "/pause", "");
        rollBack.run();
        assertThat(grab("a", "q").packet()).isEqualTo(won.packet());
    }

    @Test
    void aRefusalWhoseRequestWonMeanwhileGivesThatWinAndCostsNoRebuild() {
        define(3, "");
        long epoch = stored().epoch();
        var request = new GrabRequest(id, "a", "q");

        List<GrabResult> results = Worker.answer(
                SERVICE, List.of(new Received<>(request, START.minusMillis(1)), new Received<>(request, START)));

        assertThat(results).extracting(GrabResult::outcome).containsExactly(WON, WON);
        assertThat(results.get(0).packet()).isEqualTo(results.get(1).packet());
        assertThat(stored().epoch()).isEqualTo(epoch);
    }

    @Test
    void aLossThatRestedOnAContradictedWinIsDecidedAgain() {
        define(2, "");
        Runnable rollBack = snapshot();
        grab("a", "q");
        rollBack.run();
        // The wrong pool lets b and c win, and so caps c's second request. In truth c has no win.
        assertThat(Worker.answer(SERVICE, List.of(request("b", "1"), request("c", "1"), request("c", "2"))))
                .extracting(GrabResult::outcome)
                .containsExactly(WON, SOLD_OUT, SOLD_OUT);
    }

    @Test
    void oneRoundsContradictionDoesNotTouchAnotherInTheBatch() {
        define(3, "");
        SERVICE.call("PUT", path + "-b", definition(2, ""));
        Worker.answer(SERVICE, List.of(new Received<>(new GrabRequest(id + "-b", "x", "q"), START)));
        Runnable rollBack = snapshot();
        grab("a", "q");
        rollBack.run();
        assertThat(Worker.answer(
                        SERVICE,
                        List.of(request("b", "q"), new Received<>(new GrabRequest(id + "-b", "y", "q"), START))))
                .extracting(GrabResult::outcome, GrabResult::repeat)
                .containsOnly(tuple(WON, false));
        assertThat(SERVICE.get(path + "-b/pool").get("remaining").asInt()).isZero();
    }
}
