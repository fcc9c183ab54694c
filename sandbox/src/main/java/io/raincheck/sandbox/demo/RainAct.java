package io.raincheck.sandbox.demo;

import static io.raincheck.sandbox.demo.Narrator.number;
import static io.raincheck.sandbox.demo.Narrator.yuan;

import io.raincheck.contracts.Json;
import io.raincheck.contracts.Topics;
import io.raincheck.contracts.grab.Packet;
import io.raincheck.contracts.grab.PrizeKind;
import io.raincheck.contracts.round.Luckiest;
import io.raincheck.contracts.round.PrizeBudget;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.contracts.round.Settlement;
import io.raincheck.sandbox.client.ApiClient;
import io.raincheck.sandbox.client.TopicClient;
import io.raincheck.sandbox.demo.Crowd.Win;
import io.raincheck.sandbox.wallet.WalletStandIn;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** The red-packet rain, its settlement and its payouts. */
final class RainAct {
    private static final Duration SPARE_TIME = Duration.ofMinutes(10);

    private final ApiClient api;
    private final Narrator narrator;
    private final Examples examples;
    private final String roundId;
    private final String path;
    private final Crowd crowd;

    RainAct(ApiClient api, Narrator narrator, Examples examples, String roundId) {
        this.api = api;
        this.narrator = narrator;
        this.examples = examples;
        this.roundId = roundId;
        this.path = "/rounds/" + roundId;
        this.crowd = new Crowd(examples.night, roundId);
    }

    /** The round is closed when the crowd has its answers, so a slow machine plays the same night. */
    void play(TopicClient kafka, Topics topics, Clock clock) {
        Instant now = clock.instant();
        Instant endsAt = now.plus(examples.night.rainLasts()).plus(SPARE_TIME);
        api.put(path, examples.round.deepCopy().put("startsAt", now.toString()).put("endsAt", endsAt.toString()));
        Round round = api.get(path, Round.class);
        narrator.tell("Round %s (%s) rains %s packets".formatted(roundId, round.title(), number(round.packets())));
        crowd.tap(kafka, topics, narrator);
        api.post(path + "/close");
        narrator.tell("The round is closed");
    }

    void awaitBooks() {
        narrator.follow("rounds with final statistics", 1, Duration.ZERO, () -> stats().isFinal() ? 1 : 0);
        narrator.tell("It is settled, and its statistics are final");
        narrator.follow("wins paid", settlement().won(), Duration.ZERO, this::paid);
    }

    void report(WalletStandIn wallet) {
        Round round = api.get(path, Round.class);
        RoundStats stats = stats();
        List<Win> ledger = api.list(path + "/wins").stream()
                .map(win -> new Win(
                        win.required("userId").asString(),
                        Json.MAPPER.treeToValue(win.required("packet"), Packet.class)))
                .toList();
        reportPackets(round, stats, ledger);
        Luckiest luckiest = stats.luckiest();
        if (luckiest != null) {
            narrator.figure("Luckiest: " + luckiest.userId(), yuan(luckiest.amount()));
        }
        reportMoney(round, ledger, wallet);
    }

    private void reportPackets(Round round, RoundStats stats, List<Win> ledger) {
        List<Win> heard = crowd.wins();
        narrator.heading("Red packets");
        narrator.check("Requests, each counted once", examples.night.requests(), stats.requests());
        narrator.check("Repeats that got another answer", 0, crowd.changedAnswers());
        narrator.figure("People who tapped", number(stats.participants()));
        narrator.figure("Wins announced", number(heard.size()));
        checkSame("Wins in the ledger", heard, ledger);
        narrator.check("Wins in the statistics", heard.size(), stats.outcomes().getOrDefault("WON", 0L));
        narrator.check("Packets won twice", 0, heard.size() - distinctPackets(heard));
        narrator.check("Users over the cap of " + round.maxWinsPerUser(), 0, overCap(heard, round.maxWinsPerUser()));
        narrator.check(
                "Packets won or left over",
                round.packets(),
                heard.size() + settlement().leftOver());
    }

    private void reportMoney(Round round, List<Win> ledger, WalletStandIn wallet) {
        List<Win> payments = wallet.payments().stream()
                .filter(payment -> payment.roundId().equals(roundId))
                .map(payment -> new Win(payment.userId(), payment.packet()))
                .toList();
        long leftOver = settlement().prizes().stream()
                .filter(prize -> prize.kind() == PrizeKind.CASH)
                .mapToLong(Settlement.PrizeTotals::amountLeftOver)
                .sum();
        long budget = round.budget().stream()
                .filter(prize -> prize.kind() == PrizeKind.CASH)
                .mapToLong(PrizeBudget::amount)
                .sum();
        narrator.heading("Money");
        narrator.check("Cash won or left over", yuan(budget), yuan(cash(ledger) + leftOver));
        narrator.check("Cash that the wallet paid", yuan(cash(ledger)), yuan(cash(payments)));
        checkSame("Payments that the wallet made", ledger, payments);
        narrator.check("Payouts marked as paid", ledger.size(), paid());
    }

    private void checkSame(String name, List<Win> expected, List<Win> actual) {
        boolean same = new HashSet<>(expected).equals(new HashSet<>(actual));
        narrator.check(name, number(expected.size()), number(actual.size()) + (same ? "" : " (not the same ones)"));
    }

    private static long distinctPackets(List<Win> wins) {
        return wins.stream().map(win -> win.packet().number()).distinct().count();
    }

    private static long overCap(List<Win> wins, int cap) {
        return wins.stream().collect(Collectors.groupingBy(Win::userId, Collectors.counting())).values().stream()
                .filter(count -> count > cap)
                .count();
    }

    private static long cash(List<Win> wins) {
        return wins.stream()
                .map(Win::packet)
                .filter(packet -> packet.kind() == PrizeKind.CASH)
                .mapToLong(Packet::amount)
                .sum();
    }

    private RoundStats stats() {
        return api.get(path + "/stats", RoundStats.class);
    }

    private Settlement settlement() {
        return Objects.requireNonNull(api.get(path, Round.class).settlement());
    }

    private long paid() {
        return api.list(path + "/payouts").stream()
                .filter(payout -> payout.required("state").asString().equals("PAID"))
                .count();
    }
}
