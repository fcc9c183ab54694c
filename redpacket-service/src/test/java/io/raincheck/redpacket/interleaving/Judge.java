package io.raincheck.redpacket.interleaving;

import static io.raincheck.contracts.grab.Outcome.ENDED;
import static io.raincheck.contracts.grab.Outcome.LIMITED;
import static io.raincheck.contracts.grab.Outcome.MISSED;
import static io.raincheck.contracts.grab.Outcome.WON;
import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.round.Round;
import io.raincheck.platform.kafka.Received;
import io.raincheck.redpacket.win.Win;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds what was announced, and then the ledger, against the promises. It shares no logic with the service. */
final class Judge {
    private final List<Received<GrabRequest>> sent = new ArrayList<>();
    private final List<GrabResult> heard = new ArrayList<>();

    /** For each request, how many results had been announced when it was first sent. */
    private final Map<GrabRequest, Integer> firstSent = new HashMap<>();

    private Round rules;
    private boolean redisKeptItsData = true;

    void defined(Round round) {
        rules = round;
    }

    void sent(Received<GrabRequest> record) {
        sent.add(record);
        firstSent.putIfAbsent(record.value(), heard.size());
    }

    void redisLostData() {
        redisKeptItsData = false;
    }

    int heard() {
        return heard.size();
    }

    /** @param heardBefore how many results had been announced when this one's batch began */
    void announced(GrabResult result, int heardBefore) {
        for (GrabResult earlier : of(result.request(), heard.subList(0, heardBefore))) {
            if (earlier.outcome() == WON) {
                assertThat(result.packet()).as("P3: a win is always repeated").isEqualTo(earlier.packet());
            } else if (redisKeptItsData && earlier.outcome().admitted() && result.outcome() != ENDED) {
                assertThat(result.outcome()).as("P3: a loss is repeated").isEqualTo(earlier.outcome());
            }
        }
        heard.add(result);
        if (redisKeptItsData) {
            checkWhatRestsOnRedis(result);
        }
    }

    private void checkWhatRestsOnRedis(GrabResult result) {
        assertThat(of(result.request(), heard).stream()
                        .filter(answer -> answer.outcome().admitted())
                        .map(GrabResult::outcome)
                        .distinct())
                .as("P3: the answers to one request, whichever worker gave them")
                .hasSizeLessThan(2);
        if (result.outcome() == MISSED) {
            List<GrabResult> beforeItWasSent = heard.subList(0, firstSent.get(result.request()));
            assertThat(requests(result.userId(), beforeItWasSent.stream().filter(answer -> answer.outcome() == WON)))
                    .as("CAPPED comes before MISSED")
                    .isLessThan(rules.maxWinsPerUser());
        }
        int limit = rules.maxTriesPerUser() == null ? Integer.MAX_VALUE : rules.maxTriesPerUser();
        assertThat(requests(
                        result.userId(),
                        heard.stream().filter(answer -> answer.outcome().admitted())))
                .as("a user's admitted requests")
                .isLessThanOrEqualTo(limit);
        if (result.outcome() == LIMITED) {
            assertThat(firstSent.keySet().stream()
                            .filter(request -> request.userId().equals(result.userId())))
                    .as("the requests of a user who is limited")
                    .hasSizeGreaterThan(limit);
        }
    }

    void settled(Round round, List<Win> ledger) {
        assertThat(ledger)
                .as("P1: packets")
                .extracting(win -> win.packet().number())
                .doesNotHaveDuplicates()
                .allMatch(number -> number <= round.packets());
        assertThat(ledger.stream()
                        .collect(Collectors.groupingBy(Win::userId, Collectors.counting()))
                        .values())
                .as("P1: the wins of each user")
                .allMatch(wins -> wins <= round.maxWinsPerUser());
        assertThat(heard.stream()
                        .filter(result -> result.outcome() == WON)
                        .map(result -> result.userId() + result.requestId() + " " + result.packet()))
                .as("P2: an announced win is in the ledger")
                .isSubsetOf(ledger.stream()
                        .map(win -> win.userId() + win.requestId() + " " + win.packet())
                        .toList());
        assertThat(ledger)
                .as("P2: a win is announced, unless another worker gave its request an answer that need not last")
                .allMatch(win -> of(new GrabRequest(win.roundId(), win.userId(), win.requestId()), heard).stream()
                        .anyMatch(result ->
                                result.outcome() == WON || !result.outcome().admitted() || !redisKeptItsData));
        assertThat(round.settlement().won()).as("P6: the settlement's wins").isEqualTo(ledger.size());
        assertThat(sent)
                .as("every request that came before the close is judged, at its broker time")
                .allMatch(record -> !record.appendedAt().isBefore(round.closesAt())
                        || of(record.value(), heard).stream()
                                .anyMatch(result ->
                                        result.requestedAt().equals(record.appendedAt()) && result.outcome() != ENDED));
    }

    private static List<GrabResult> of(GrabRequest request, List<GrabResult> results) {
        return results.stream()
                .filter(result -> result.request().equals(request))
                .toList();
    }

    private static long requests(String userId, Stream<GrabResult> results) {
        return results.filter(result -> result.userId().equals(userId))
                .map(GrabResult::requestId)
                .distinct()
                .count();
    }
}
