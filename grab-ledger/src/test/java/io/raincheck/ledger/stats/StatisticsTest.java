package io.raincheck.ledger.stats;

import static io.raincheck.ledger.Shop.ADMIN;
import static io.raincheck.ledger.Shop.KAFKA;
import static io.raincheck.ledger.Shop.TOPICS;
import static io.raincheck.ledger.Shop.VIEWER;
import static io.raincheck.ledger.Shop.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.Topic;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.grab.Packet;
import io.raincheck.contracts.grab.PrizeKind;
import io.raincheck.contracts.round.Luckiest;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.contracts.round.TimelinePoint;
import io.raincheck.ledger.ResultsScan;
import io.raincheck.ledger.Samples;
import io.raincheck.ledger.Shop;
import io.raincheck.ledger.audit.Audit;
import io.raincheck.ledger.audit.Difference;
import io.raincheck.platform.kafka.Offsets;
import io.raincheck.platform.kafka.Received;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class StatisticsTest {
    @Test
    void becomeFinalWithNoFurtherTrafficAndEqualTheLedger() {
        String id = Shop.openRound();
        assertThat(Shop.stats(id).outcomes()).isEqualTo(Map.of("WON", 0L, "MISSED", 0L, "CAPPED", 0L, "SOLD_OUT", 0L));
        Shop.grab(id, 40);
        RoundStats running = eventually().until(() -> Shop.stats(id), stats -> stats.requests() == 80);

        RoundStats stats = Shop.finish(id);

        JsonNode luckiest = ADMIN.list("/rounds/" + id + "/wins").stream()
                .filter(win -> win.at("/packet/kind").asString().equals("CASH"))
                .reduce((best, win) -> amount(win) > amount(best) ? win : best)
                .orElseThrow();
        assertThat(stats.outcomes()).isEqualTo(Map.of("WON", 30L, "MISSED", 0L, "CAPPED", 30L, "SOLD_OUT", 20L));
        assertThat(List.of(stats.participants(), stats.winners(), stats.remaining()))
                .containsExactly(40L, 30L, 0L);
        assertThat(stats.prizes()).extracting(RoundStats.PrizeStats::amountWon).containsExactly(1000L, 50L);
        assertThat(stats.luckiest())
                .isEqualTo(new Luckiest(luckiest.get("userId").asString(), amount(luckiest)));
        assertThat(running)
                .usingRecursiveComparison()
                .ignoringFields("asOf", "isFinal")
                .isEqualTo(stats);
        assertThat(VIEWER.get("/rounds/" + id + "/stats").get("luckiest").propertyNames())
                .containsExactly("amount");

        String timeline = "/rounds/" + id + "/stats/timeline";
        eventually().until(() -> sum(VIEWER.list(timeline), "requests") == 80);
        assertThat(sum(VIEWER.list(timeline + "?step=7s"), "cashWon")).isEqualTo(1000);
        assertThat(sum(VIEWER.list("/rounds/" + id + "/stats/amounts?buckets=5"), "won"))
                .isEqualTo(30);
    }

    @Test
    void theTimelineIsZeroFilledPagedAndNamesABadParameter() {
        String path = "/rounds/" + Shop.openRound() + "/stats/timeline?from=2026-11-11T20:00:00&to=2026-11-11T20:00:25";

        JsonNode first = VIEWER.get(path + "&step=PT10S&limit=2");
        JsonNode second =
                VIEWER.get(path + "&step=10&limit=2&after=" + first.get("next").asString());

        assertThat(first.get("items").findValuesAsString("time"))
                .containsExactly("2026-11-11T12:00:00Z", "2026-11-11T12:00:10Z");
        assertThat(second.toString()).isEqualTo("""
                {"items":[{"time":"2026-11-11T12:00:20Z","requests":0,"won":0,"cashWon":0}],"next":null}""");
        assertThat(VIEWER.send("GET", path + "&step=0", "").json().get("field").asString())
                .isEqualTo("step");
        assertThat(VIEWER.send("GET", "/rounds/none/stats", "").status()).isEqualTo(404);
    }

    @Test
    void copiesOnOtherPartitionsAndOldValuesChangeNothing() {
        String id = Shop.openRound();
        Shop.grab(id, 10);
        eventually().until(() -> Shop.stats(id).requests() == 20);

        var offsets = Shop.bean(Offsets.class);
        String results = TOPICS.grabResults().name();
        Shop.bean(ResultsScan.class).read(offsets.beginnings(results), offsets.ends(results), Shop.PATIENCE, record -> {
            KAFKA.publish(new ProducerRecord<>(results, (record.partition() + 1) % 4, null, record.value()));
            return true;
        });
        KAFKA.flush();
        RoundStats stats = Shop.finish(id);
        assertThat(stats.requests()).isEqualTo(20);
        assertThat(stats.participants()).isEqualTo(10);

        try (var reader = KAFKA.readFromStart(TOPICS.roundStats())) {
            List<RoundStats> old = reader.await(2, value -> value.roundId().equals(id), Shop.PATIENCE);
            KAFKA.publish(TOPICS.roundStats(), old.get(0));
        }
        KAFKA.flush();
        Shop.awaitConsumed(
                TOPICS.roundStats().name() + ".grab-ledger", TOPICS.roundStats().name());
        assertThat(Shop.stats(id)).isEqualTo(stats);
        Shop.awaitPayouts(id, "PAID", 10);
        assertThat(Shop.payments(id)).hasSize(10);
    }

    @Test
    void aForgedSettlementOrFinalFigureEndsNoCount() {
        String id = Shop.openRound();
        Shop.grab(id, 5);
        eventually().until(() -> Shop.stats(id).requests() == 10);
        String json = new String(TOPICS.rounds().write(Samples.settled(0)), UTF_8);
        Round forged =
                TOPICS.rounds().read(json.replace("\"rain\"", "\"" + id + "\"").getBytes(UTF_8));

        KAFKA.publish(TOPICS.rounds(), forged);
        KAFKA.publish(TOPICS.roundStats(), new Recount(forged).stats());
        KAFKA.flush();
        awaitHandled(TOPICS.rounds());
        awaitHandled(TOPICS.roundStats());
        Shop.grab(id, 8);

        assertThat(eventually()
                        .until(() -> Shop.stats(id), stats -> stats.requests() == 16)
                        .isFinal())
                .isFalse();
        assertThat(Shop.finish(id).outcomes()).containsEntry("WON", 8L);
    }

    @Test
    void aForgedWinOfTheLargestAmountBreaksNothingAndTheAuditNamesIt() {
        String id = Shop.openRound();
        Instant now = Instant.now();
        for (String user : List.of("eve", "mallory")) {
            var packet = new Packet(30, "cash", PrizeKind.CASH, Long.MAX_VALUE, null);
            KAFKA.publish(TOPICS.grabResults(), new GrabResult(id, user, "1", Outcome.WON, false, packet, now, now));
        }
        Shop.grab(id, 5);

        long cash = Shop.finish(id).prizes().get(0).amountWon();
        awaitHandled(TOPICS.roundTimeline());
        String timeline = "/rounds/" + id + "/stats/timeline?step=1h";
        assertThat(sum(VIEWER.list(timeline), "cashWon")).isEqualTo(cash);
        assertThat(Shop.bean(Audit.class).run(id).differences())
                .extracting(Difference::check)
                .containsExactly("results", "results");
        assertThat(Shop.bean(StatsRebuild.class).run(id))
                .extracting(Rebuilt::verdict)
                .containsExactly(Rebuilt.Verdict.IDENTICAL);

        for (Instant second : List.of(now.plusSeconds(100), now.plusSeconds(101))) {
            KAFKA.publish(TOPICS.roundTimeline(), new TimelinePoint(id, second, 1, 1, Long.MAX_VALUE));
        }
        KAFKA.flush();
        awaitHandled(TOPICS.roundTimeline());
        assertThat(sum(VIEWER.list(timeline), "cashWon")).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void countsEachLimitedResultOnceAndNotAsARequest() {
        String id = Shop.openRound();
        Shop.grab(id, 2);
        for (int tap = 0; tap < 50; tap++) {
            Instant now = Instant.now();
            KAFKA.publish(
                    TOPICS.grabResults(),
                    new GrabResult(id, "bot" + tap % 5, "t" + tap, Outcome.LIMITED, false, null, now, now));
        }
        KAFKA.flush();
        eventually().until(() -> Shop.stats(id).limited() == 50);

        var offsets = Shop.bean(Offsets.class);
        var results = TOPICS.grabResults();
        List<Received<GrabResult>> again = new ArrayList<>();
        Shop.bean(ResultsScan.class)
                .read(offsets.beginnings(results.name()), offsets.ends(results.name()), Shop.PATIENCE, record -> {
                    if (new String(record.value(), UTF_8).contains(id)) {
                        again.add(new Received<>(
                                results.read(record.value()), Instant.now(), record.partition(), record.offset()));
                    }
                    return true;
                });
        var handler = Shop.bean(ResultsHandler.class);
        handler.handle(again);
        handler.handle(again.stream()
                .map(each -> new Received<>(each.value(), each.appendedAt()))
                .toList());

        RoundStats stats = Shop.finish(id);
        assertThat(List.of(stats.limited(), stats.requests(), stats.participants()))
                .containsExactly(50L, 4L, 2L);
        assertThat(Shop.bean(StatsRebuild.class).run(id))
                .extracting(Rebuilt::verdict)
                .containsExactly(Rebuilt.Verdict.IDENTICAL);
    }

    @Test
    void anUnreadableResultBecomesADeadLetter() {
        KAFKA.publish(new ProducerRecord<>(TOPICS.grabResults().name(), "[]".getBytes(UTF_8)));
        KAFKA.flush();

        eventually()
                .until(() -> Shop.bean(Offsets.class)
                                .ends(TOPICS.grabResults().deadLetters())
                                .get(0)
                        > 0);
    }

    private static void awaitHandled(Topic<?> topic) {
        Shop.awaitConsumed(topic.name() + ".grab-ledger", topic.name());
    }

    private static long amount(JsonNode win) {
        return win.at("/packet/amount").asLong();
    }

    private static long sum(List<JsonNode> rows, String field) {
        return rows.stream().mapToLong(row -> row.get(field).asLong()).sum();
    }
}
