package io.raincheck.ledger.audit;

import static io.raincheck.platform.postgres.Sql.column;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.raincheck.contracts.InvalidValueException;
import io.raincheck.contracts.Topic;
import io.raincheck.contracts.Topics;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.grab.Packet;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.Settlement;
import io.raincheck.ledger.PublishedRounds;
import io.raincheck.ledger.ResultsIndex;
import io.raincheck.platform.kafka.KafkaClients;
import io.raincheck.platform.kafka.Offsets;
import io.raincheck.platform.kafka.TopicScan;
import io.raincheck.platform.kafka.TopicScan.Stretch;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Copies the wins on the results topic into the temporary table {@code announced}, for the checks to join. */
@Component
final class Announcements {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int BATCH = 5_000;

    private static final String CREATE = """
            CREATE TEMPORARY TABLE announced (
                round_id text COLLATE "C", user_id text COLLATE "C", request_id text COLLATE "C",
                packet integer, prize_id text COLLATE "C", kind text, amount bigint, sku text
            ) ON COMMIT DROP
            """;

    private static final String INSERT =
            "INSERT INTO announced SELECT * FROM unnest(?, ?, ?, ?::integer[], ?, ?, ?::bigint[], ?)";

    private final Topic<GrabResult> topic;
    private final KafkaClients clients;
    private final ResultsIndex index;
    private final Offsets offsets;
    private final PublishedRounds rounds;
    private final JdbcClient jdbc;
    private final Clock clock;

    Announcements(
            Topics topics,
            KafkaClients clients,
            ResultsIndex index,
            Offsets offsets,
            PublishedRounds rounds,
            JdbcClient jdbc,
            Clock clock) {
        this.topic = topics.grabResults();
        this.clients = clients;
        this.index = index;
        this.offsets = offsets;
        this.rounds = rounds;
        this.jdbc = jdbc;
        this.clock = clock;
    }

    Map<Integer, Long> endOffsets() {
        return offsets.ends(topic.name());
    }

    /** Returns the time from which retention has left every result in place. */
    Instant load(Map<Integer, Long> endOffsets, @Nullable String roundId) {
        jdbc.sql(CREATE).update();
        Map<Integer, Long> beginnings = offsets.beginnings(topic.name());
        Map<Integer, Instant> firstTimes = new HashMap<>();
        try (var scan = new TopicScan(clients, BATCH, PATIENCE)) {
            Map<Integer, Stretch> held = scan.whole(topic.name());
            held.replaceAll((partition, all) ->
                    new Stretch(all.from(), Math.min(all.to(), endOffsets.getOrDefault(partition, 0L))));
            Map<Integer, Stretch> cut = new HashMap<>(held);
            cut.values().removeIf(stretch -> stretch.from() == 0);
            scan.read(topic.name(), cut, records -> {
                firstTimes.put(
                        records.get(0).partition(),
                        Instant.ofEpochMilli(records.get(0).timestamp()));
                return false;
            });
            held.forEach((partition, all) -> {
                for (Stretch wanted :
                        roundId == null ? List.of(all) : index.whereWinsMayBe(roundId, partition, all.to())) {
                    var stretch = new Stretch(Math.max(all.from(), wanted.from()), wanted.to());
                    scan.read(topic.name(), Map.of(partition, stretch), records -> copyWins(records, roundId));
                }
            });
        }
        jdbc.sql("ANALYZE announced").update();
        return beginnings.entrySet().stream()
                .filter(beginning -> beginning.getValue() > 0)
                .map(cut -> Objects.requireNonNullElseGet(
                        firstTimes.get(cut.getKey()),
                        () -> reachedBy(cut.getKey(), cut.getValue(), rounds.all(), clock.instant())))
                .map(time -> time.plusMillis(1))
                .max(Instant::compareTo)
                .orElse(Instant.EPOCH);
    }

    private boolean copyWins(List<ConsumerRecord<byte[], byte[]>> records, @Nullable String roundId) {
        List<GrabResult> wins = new ArrayList<>();
        for (var record : records) {
            GrabResult result = mayBeAWin(record.value(), roundId) ? readable(record) : null;
            if (result != null
                    && result.outcome() == Outcome.WON
                    && (roundId == null || roundId.equals(result.roundId()))) {
                wins.add(result);
            }
        }
        if (!wins.isEmpty()) {
            insert(wins);
        }
        return true;
    }

    /** An emptied partition has no record to date its cut, but each settlement notes how far it had come. */
    static Instant reachedBy(int partition, long offset, List<Round> rounds, Instant now) {
        return rounds.stream()
                .flatMap(round -> Stream.ofNullable(round.settlement()))
                .filter(ledger -> ledger.resultsEndOffsets().getOrDefault(partition, 0L) >= offset)
                .map(Settlement::settledAt)
                .min(Instant::compareTo)
                .orElse(now);
    }

    /** Spares most records their parsing. An escape or a wide encoding could spell the words in another way. */
    static boolean mayBeAWin(byte @Nullable [] json, @Nullable String roundId) {
        String text = json == null ? "" : new String(json, UTF_8);
        return (text.contains(Outcome.WON.name()) && (roundId == null || text.contains(roundId)))
                || text.indexOf('\\') >= 0
                || text.indexOf(0) >= 0;
    }

    private @Nullable GrabResult readable(ConsumerRecord<byte[], byte[]> record) {
        try {
            return topic.read(record.value());
        } catch (InvalidValueException e) {
            return null;
        }
    }

    private void insert(List<GrabResult> wins) {
        List<Packet> packets =
                wins.stream().map(win -> Objects.requireNonNull(win.packet())).toList();
        jdbc.sql(INSERT)
                .params(List.of(
                        column(wins, GrabResult::roundId),
                        column(wins, GrabResult::userId),
                        column(wins, GrabResult::requestId),
                        column(packets, Packet::number),
                        column(packets, Packet::prizeId),
                        column(packets, Packet::kind),
                        column(packets, Packet::amount),
                        // A forged sku may hold a NUL, which PostgreSQL would refuse.
                        column(
                                packets,
                                packet -> packet.sku() == null
                                        ? null
                                        : packet.sku().replace('\0', '?'))))
                .update();
    }
}
