package io.raincheck.redpacket.grab;

import static io.raincheck.contracts.grab.Outcome.BLOCKED;
import static io.raincheck.contracts.grab.Outcome.CAPPED;
import static io.raincheck.contracts.grab.Outcome.ENDED;
import static io.raincheck.contracts.grab.Outcome.MISSED;
import static io.raincheck.contracts.grab.Outcome.NOT_STARTED;
import static io.raincheck.contracts.grab.Outcome.PAUSED;
import static io.raincheck.contracts.grab.Outcome.SOLD_OUT;
import static io.raincheck.contracts.grab.Outcome.UNKNOWN_ROUND;
import static io.raincheck.contracts.grab.Outcome.WON;
import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.platform.kafka.Received;
import io.raincheck.redpacket.SteppedRound;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GrabRulesTest extends SteppedRound {
    private static List<String> winners(List<GrabResult> results) {
        return results.stream()
                .filter(result -> result.outcome() == WON)
                .map(GrabResult::userId)
                .toList();
    }

    @Test
    void givesEveryPacketOnceAndSpendsTheBudgetExactly() {
        define(5000, "");
        List<GrabResult> results = crowd("u", 5010);
        assertThat(results.subList(0, 5000))
                .extracting(result -> result.packet().number())
                .doesNotHaveDuplicates();
        assertThat(results.subList(0, 5000).stream()
                        .mapToLong(result -> result.packet().amount())
                        .sum())
                .isEqualTo(500_000);
        assertThat(results.subList(5000, 5010)).extracting(GrabResult::outcome).containsOnly(SOLD_OUT);
        assertThat(grab("u0", "again").outcome()).isEqualTo(CAPPED);
        assertThat(jdbc.sql("""
                SELECT count(*) FROM redpacket.wins_view JOIN redpacket.packets_view USING (round_id, packet, prize_id, kind, amount)
                WHERE round_id = ?
                """).param(id).query(Long.class).single()).isEqualTo(5000);
    }

    @Test
    void aRepeatGetsTheSamePacketInTheSameBatchOrLater() {
        define(5, "\"maxWinsPerUser\": 3,");
        List<GrabResult> twice = Worker.answer(SERVICE, List.of(request("u", "q"), request("u", "q")));
        GrabResult later = grab("u", "q");
        assertThat(List.of(twice.get(1), later)).allSatisfy(repeat -> {
            assertThat(repeat.packet()).isEqualTo(twice.get(0).packet());
            assertThat(repeat.repeat()).isTrue();
        });
        assertThat(storedWins()).isOne();
    }

    @Test
    void idsThatJoinAlikeStayApart() {
        define(5, "");
        assertThat(grab("a:b", "c").packet()).isNotEqualTo(grab("a", "b:c").packet());
        assertThat(storedWins()).isEqualTo(2);
    }

    @Test
    void judgesByTheTimeOfArrivalAndRemembersNoRefusal() {
        assertThat(grab("u", "q").outcome()).isEqualTo(UNKNOWN_ROUND);
        define(5, "");
        long epoch = stored().epoch();
        CLOCK.set(END.plusSeconds(30));
        var request = new GrabRequest(id, "u", "q");
        assertThat(Stream.of(START.minusMillis(1), END, END.minusMillis(1), END)
                        .map(time -> Worker.answer(SERVICE, List.of(new Received<>(request, time)))
                                .get(0)))
                .extracting(GrabResult::outcome)
                .containsExactly(NOT_STARTED, ENDED, WON, WON);
        assertThat(stored().epoch()).isEqualTo(epoch);
    }

    @Test
    void aPauseOrBlockRefusesNewRequestsAndKeepsEarlierAnswers() {
        define(5, "");
        GrabResult won = grab("a/b\\" + id, "q");
        SERVICE.call("POST", path + "/pause", "");
        assertThat(grab("other", "q").outcome()).isEqualTo(PAUSED);
        assertThat(grab(won.userId(), "q").packet()).isEqualTo(won.packet());
        SERVICE.call("POST", path + "/resume", "");
        assertThat(grab("other", "q").outcome()).isEqualTo(WON);

        assertThat(SERVICE.call("PUT", "/blocked-users/a%2Fb%5C" + id, "").status())
                .isEqualTo(204);
        assertThat(grab(won.userId(), "new").outcome()).isEqualTo(BLOCKED);
        assertThat(grab(won.userId(), "q").packet()).isEqualTo(won.packet());
        SERVICE.call("DELETE", "/blocked-users/a%2Fb%5C" + id, "");
        assertThat(grab(won.userId(), "new").outcome()).isEqualTo(CAPPED);
        assertThat(SERVICE.get("/blocked-users/a%2Fb%5C" + id + "/history").findValuesAsString("action"))
                .containsExactly("block", "unblock");
    }

    @Test
    void closingAPausedRoundLetsNoBacklogIn() {
        define(5, "");
        SERVICE.call("POST", path + "/pause", "");
        var waiting = request("u", "q");
        CLOCK.set(START.plusSeconds(1));
        SERVICE.call("POST", path + "/close", "");
        assertThat(Worker.answer(SERVICE, List.of(waiting)).get(0).outcome()).isEqualTo(PAUSED);
    }

    @Test
    void chanceIsFairIsNotRolledAgainAndDiffersFromRoundToRound() {
        define(4000, "\"winChance\": 0.25,");
        List<String> lucky = winners(crowd("u", 4000));
        assertThat(lucky).hasSizeBetween(850, 1150);
        redis.flushAll();
        assertThat(winners(crowd("u", 4000))).isEqualTo(lucky);

        SERVICE.call("PUT", path + "-b", definition(4000, "\"winChance\": 0.25,"));
        var luckyIdsAgain = lucky.stream()
                .map(user -> new Received<>(new GrabRequest(id + "-b", user, "q"), START))
                .toList();
        assertThat(winners(Worker.answer(SERVICE, luckyIdsAgain))).hasSizeLessThan(lucky.size() / 2);
    }

    @Test
    void evenReleaseCarriesForwardAndSpreadsATopUpOverTheTimeLeft() {
        define(100, "\"release\": \"EVEN\",");
        assertThat(crowd("a", 2)).extracting(GrabResult::outcome).containsExactly(WON, MISSED);
        CLOCK.set(START.plusSeconds(50));
        assertThat(winners(crowd("b", 200))).hasSize(50);
        topUp("more", 50);
        assertThat(winners(crowd("c", 200))).hasSize(1);
        CLOCK.set(END.minusMillis(1));
        assertThat(winners(crowd("d", 200))).hasSize(98);
        assertThat(grab("e", "q").outcome()).isEqualTo(SOLD_OUT);
    }

    @Test
    void aPreviewSaysWhatAReplayDoesAndDecidesNothing() {
        define(2, "");
        grab("u", "won");
        grab("u", "capped");
        var batch = List.of(request("u", "won"), request("u", "capped"), request("v", "new"));
        var handler = SERVICE.bean(GrabHandler.class);
        assertThat(handler.preview(batch))
                .isEqualTo(Map.of(
                        GrabPreview.REPEATED_WIN,
                        1L,
                        GrabPreview.REPEATED_LOSS,
                        1L,
                        "decided for the first time: may win",
                        1L));
        assertThat(handler.handle(batch))
                .isEqualTo(Map.of(
                        GrabPreview.REPEATED_WIN,
                        1L,
                        GrabPreview.REPEATED_LOSS,
                        1L,
                        "decided for the first time: WON",
                        1L));
    }
}
