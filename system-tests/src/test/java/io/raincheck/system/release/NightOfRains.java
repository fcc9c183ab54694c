package io.raincheck.system.release;

import static io.raincheck.contracts.grab.Outcome.CAPPED;
import static io.raincheck.contracts.grab.Outcome.ENDED;
import static io.raincheck.contracts.grab.Outcome.MISSED;
import static io.raincheck.contracts.grab.Outcome.SOLD_OUT;
import static io.raincheck.contracts.grab.Outcome.WON;
import static io.raincheck.system.harness.Program.PATIENCE;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.sandbox.client.ApiClient;
import io.raincheck.system.harness.Installation;
import io.raincheck.system.harness.Rains;
import java.time.Instant;
import java.util.List;

/** Three rounds across an upgrade. The release settles one, is stopped in the middle of one, and only loads the third. */
final class NightOfRains implements AutoCloseable {
    private static final String SETTLED = "settled";
    static final String OPEN = "open";
    private static final String UNTOUCHED = "untouched";
    private static final List<String> ROUNDS = List.of(SETTLED, OPEN, UNTOUCHED);

    private static final String BLOCKED_USER = "bot";
    private static final int CAP = 2;
    private static final String DEFINITION = """
            {"title": "红包雨", "startsAt": "%s", "endsAt": "2099-01-01T00:00:00Z", "maxWinsPerUser": %s, "winChance": 0.5,
             "prizes": [{"id": "cash", "kind": "CASH", "count": 60, "total": 6000},
                        {"id": "coins", "kind": "COIN", "count": 20, "each": 10}]}
            """;

    private final Installation installation;
    private final Taps taps;

    NightOfRains(Installation installation) {
        this.installation = installation;
        this.taps = new Taps(installation);
    }

    /** After the top-up there are always packets left, so a SOLD_OUT that was forgotten would change. */
    void begin() {
        api().put("/blocked-users/" + BLOCKED_USER, "");
        for (String round : ROUNDS) {
            api().put("/rounds/" + round, DEFINITION.formatted(Instant.now().minusSeconds(60), CAP));
        }
        for (String round : List.of(SETTLED, OPEN)) {
            taps.send(round, 0, 10, 20);
            taps.awaitAllAnswers();
            taps.send(round, 10, 110, 4);
            taps.awaitAllAnswers();
            assertThat(taps.firstAnswers(round))
                    .extracting(GrabResult::outcome)
                    .contains(WON, CAPPED, MISSED, SOLD_OUT);
        }
        api().put("/rounds/open/top-ups/more", """
                {"prizes": [{"id": "cash", "kind": "CASH", "count": 1000, "total": 50000}]}
                """);
        Rains.finish(api(), SETTLED);
        await().atMost(PATIENCE)
                .until(() -> stats(OPEN).requests() == taps.firstAnswers(OPEN).size());
    }

    /** Returns while the workers are in the middle of a crowd. */
    void startARush() {
        taps.send(OPEN, 50, 150, 100);
        taps.awaitANewAnswer();
    }

    void tapWhileNothingRuns() {
        taps.send(OPEN, 140, 170, 4);
    }

    void finish() {
        assertThat(Rains.grab(api(), OPEN, BLOCKED_USER, "1").outcome()).isEqualTo(Outcome.BLOCKED);
        taps.repeatAll();
        assertThat(taps.changedAnswers(OPEN)).as("Answers that changed").isEmpty();
        assertThat(taps.changedAnswers(SETTLED))
                .as("Only the losses of a settled round change, to ENDED")
                .allMatch(answer -> answer.outcome() == ENDED
                        && taps.firstAnswer(answer.request()).outcome() != WON);

        taps.send(OPEN, 0, 200, 2);
        taps.send(UNTOUCHED, 0, 50, 2);
        taps.awaitAllAnswers();
        Rains.finish(api(), OPEN);
        Rains.finish(api(), UNTOUCHED);
        ROUNDS.forEach(this::checkTheBooks);
    }

    List<GrabResult> wins() {
        return ROUNDS.stream().flatMap(round -> answers(round, WON).stream()).toList();
    }

    private void checkTheBooks(String round) {
        List<GrabResult> answers = taps.firstAnswers(round).stream()
                .filter(answer -> !answer.userId().equals(BLOCKED_USER))
                .toList();
        List<GrabResult> wins = answers(round, WON);
        assertThat(wins).isNotEmpty().extracting(win -> win.packet().number()).doesNotHaveDuplicates();
        var winsByUser = wins.stream().collect(groupingBy(GrabResult::userId, counting()));
        assertThat(winsByUser.values()).allMatch(count -> count <= CAP);
        assertThat(answers(round, CAPPED)).allMatch(capped -> winsByUser.get(capped.userId()) == CAP);
        assertThat(api().list("/rounds/" + round + "/wins"))
                .extracting(win -> tuple(
                        win.required("requestId").asString(),
                        win.requiredAt("/packet/number").asInt()))
                .containsExactlyInAnyOrderElementsOf(wins.stream()
                        .map(win -> tuple(win.requestId(), win.packet().number()))
                        .toList());

        RoundStats stats = stats(round);
        assertThat(stats.isFinal()).as("%s", stats).isTrue();
        assertThat(stats.requests()).as("requests in %s", stats).isEqualTo(answers.size());
        assertThat(stats.participants())
                .as("participants in %s", stats)
                .isEqualTo(answers.stream().map(GrabResult::userId).distinct().count());
        assertThat(stats.winners()).as("winners in %s", stats).isEqualTo(winsByUser.size());
        assertThat(stats.remaining()).as("remaining in %s", stats).isEqualTo(stats.packets() - wins.size());
        for (Outcome outcome : List.of(WON, CAPPED, MISSED, SOLD_OUT)) {
            assertThat(stats.outcomes()).containsEntry(outcome.name(), (long)
                    answers(round, outcome).size());
        }
        assertThat(stats.prizes())
                .hasSize(2)
                .allSatisfy(prize -> assertThat(prize.amountWon())
                        .isEqualTo(wins.stream()
                                .filter(win -> win.packet().prizeId().equals(prize.id()))
                                .mapToLong(win -> win.packet().amount())
                                .sum()));
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(api().list("/rounds/" + round + "/stats/timeline").stream()
                                .mapToLong(row -> row.required("requests").asLong())
                                .sum())
                        .as("requests in the timeline of %s", round)
                        .isEqualTo(answers.size()));
    }

    private List<GrabResult> answers(String round, Outcome outcome) {
        return taps.firstAnswers(round).stream()
                .filter(answer -> answer.outcome() == outcome)
                .toList();
    }

    private RoundStats stats(String round) {
        return api().get("/rounds/" + round + "/stats", RoundStats.class);
    }

    private ApiClient api() {
        return installation.api();
    }

    @Override
    public void close() {
        taps.close();
    }
}
