package io.raincheck.redpacket.grab;

import static io.raincheck.contracts.grab.Outcome.CAPPED;
import static io.raincheck.contracts.grab.Outcome.ENDED;
import static io.raincheck.contracts.grab.Outcome.LIMITED;
import static io.raincheck.contracts.grab.Outcome.NOT_STARTED;
import static io.raincheck.contracts.grab.Outcome.WON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.platform.attention.AttentionItem;
import io.raincheck.platform.kafka.Received;
import io.raincheck.redpacket.SteppedRound;
import io.raincheck.redpacket.pool.PoolKeeper;
import io.raincheck.redpacket.round.RoundLocks;
import io.raincheck.redpacket.settlement.Settler;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WaitingRequestsTest extends SteppedRound {
    private final PoolKeeper keeper = SERVICE.bean(PoolKeeper.class);
    private final WaitingRequests waiting = SERVICE.bean(WaitingRequests.class);
    private final String other = id + "-other";

    private Received<GrabRequest> otherRequest(String userId) {
        return new Received<>(new GrabRequest(other, userId, "q"), START);
    }

    @Test
    void aRequestWaitsForItsPoolWithItsBrokerTimeAndSettlementWaitsForIt() {
        SERVICE.call("PUT", path, definition(5, ""));
        assertThat(Worker.answerAtOnce(SERVICE, List.of(request("用户\"{,}\\", "NULL"))))
                .isEmpty();
        CLOCK.set(START.plusSeconds(1));
        SERVICE.call("POST", path + "/close", "");
        CLOCK.set(END.plusSeconds(60));

        SERVICE.bean(Settler.class).settleDue();
        assertThat(stored().finished()).isFalse();
        assertThat(Worker.answerWaiting(SERVICE)).isEmpty();
        assertThat(SERVICE.bean(WaitingAttention.class).items())
                .extracting(AttentionItem::code, AttentionItem::roundId)
                .containsExactly(tuple("GRABS_SET_ASIDE", id));

        keeper.tend(id);
        assertThat(Worker.answerWaiting(SERVICE))
                .extracting(GrabResult::userId, GrabResult::requestId, GrabResult::outcome, GrabResult::requestedAt)
                .containsExactly(tuple("用户\"{,}\\", "NULL", WON, START));
        SERVICE.bean(Settler.class).settleDue();
        assertThat(stored().round().settlement().won()).isOne();
    }

    @Test
    void aRoundWithoutAPoolAnswersWhatIsTooEarlyOrTooLate() {
        SERVICE.call("PUT", path, definition(5, ""));
        GrabRequest request = request("u", "q").value();
        assertThat(Worker.answerAtOnce(
                        SERVICE, List.of(new Received<>(request, START.minusMillis(1)), new Received<>(request, END))))
                .extracting(GrabResult::outcome)
                .containsExactly(NOT_STARTED, ENDED);
        assertThat(redisKeys()).isEmpty();
    }

    @Test
    void aRequestPastTheLimitIsAnsweredWithoutAPoolAndDoesNotWait() {
        SERVICE.call("PUT", path, definition(5, "\"maxTriesPerUser\": 2,"));

        List<GrabResult> atOnce = Worker.answerAtOnce(
                SERVICE,
                IntStream.range(0, 100).mapToObj(i -> request("bot", "q" + i)).toList());

        assertThat(atOnce).hasSize(98).allMatch(result -> result.outcome() == LIMITED);
        keeper.tend(id);
        assertThat(grab("bot", "later").outcome()).isEqualTo(LIMITED);
        assertThat(Worker.answerWaiting(SERVICE))
                .extracting(GrabResult::requestId, GrabResult::outcome)
                .containsExactly(tuple("q0", WON), tuple("q1", CAPPED));
    }

    @Test
    void aWorkerThatSawNoPoolAndWakesAfterTheSettlementLeavesNoTries() {
        SERVICE.call("PUT", path, definition(5, "\"maxTriesPerUser\": 2,"));
        Queue<Runnable> frozen = Worker.steps(SERVICE, List.of(request("u", "q")), results -> {});
        frozen.remove().run();
        CLOCK.set(START.plusSeconds(1));
        SERVICE.call("POST", path + "/close", "");
        CLOCK.set(END);
        SERVICE.bean(Settler.class).settleDue();
        keeper.tend(id);

        while (!frozen.isEmpty()) {
            frozen.remove().run();
        }

        assertThat(redisKeys()).isEmpty();
    }

    @Test
    void aRoundThatIsLockedForALongTopUpHoldsUpNoOther() {
        define(5, "");
        SERVICE.call("PUT", "/rounds/" + other, definition(5, ""));
        keeper.tend(other);
        List<GrabResult> meanwhile = SERVICE.bean(RoundLocks.class).exclusively(id, () -> {
            var results = CompletableFuture.supplyAsync(
                    () -> Worker.answerAtOnce(SERVICE, List.of(request("u", "q"), otherRequest("u"))));
            assertThat(results).succeedsWithin(Duration.ofSeconds(7));
            return results.join();
        });
        assertThat(meanwhile)
                .extracting(GrabResult::roundId, GrabResult::outcome)
                .containsExactly(tuple(other, WON));
        assertThat(Worker.answerWaiting(SERVICE))
                .extracting(GrabResult::outcome)
                .containsExactly(WON);
    }

    @Test
    void whatADeadWorkerTookIsTakenAgainAndALongQueueHoldsUpNoShortOne() {
        SERVICE.call("PUT", path, definition(5, ""));
        SERVICE.call("PUT", "/rounds/" + other, definition(5, ""));
        for (int batch = 0; batch < 5; batch++) {
            waiting.add(IntStream.range(0, 1500)
                    .mapToObj(i -> request("u" + i, "q"))
                    .toList());
        }
        waiting.add(List.of(otherRequest("u")));
        keeper.tend(id);
        keeper.tend(other);

        WaitingRequests.Taken first = waiting.take();
        assertThat(first.requests()).hasSize(3001).contains(otherRequest("u"));
        assertThat(waiting.take().ids()).isNotEmpty().doesNotContainAnyElementsOf(first.ids());
        CLOCK.set(START.plusSeconds(6));
        assertThat(waiting.take().ids()).isEqualTo(first.ids());
    }
}
