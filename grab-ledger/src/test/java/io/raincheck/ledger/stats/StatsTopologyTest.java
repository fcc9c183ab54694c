package io.raincheck.ledger.stats;

import static io.raincheck.ledger.Samples.ROUND;
import static io.raincheck.ledger.Samples.START;
import static io.raincheck.ledger.Samples.cancelled;
import static io.raincheck.ledger.Samples.loss;
import static io.raincheck.ledger.Samples.open;
import static io.raincheck.ledger.Samples.settled;
import static io.raincheck.ledger.Samples.win;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.Topic;
import io.raincheck.contracts.Topics;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.round.Luckiest;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.RoundStats;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.TestOutputTopic;
import org.apache.kafka.streams.TopologyTestDriver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatsTopologyTest {
    private static final Topics TOPICS = Topics.withPrefix(Topics.DEFAULT_PREFIX);

    private TopologyTestDriver driver;
    private boolean restOfTopicIsGone;

    @BeforeEach
    void start(@TempDir Path state) {
        var config = new Properties();
        config.put(StreamsConfig.APPLICATION_ID_CONFIG, StatsTopology.applicationId(TOPICS));
        config.put(StreamsConfig.STATE_DIR_CONFIG, state.toString());
        config.put(StreamsConfig.PROCESSING_EXCEPTION_HANDLER_CLASS_CONFIG, DeadLetterHandler.class);
        driver = new TopologyTestDriver(StatsTopology.build(TOPICS, (from, to) -> restOfTopicIsGone), config, START);
    }

    @AfterEach
    void stop() {
        driver.close();
    }

    @Test
    void publishesOnlyWhileTheTotalsChange() {
        send(open(1, 10));
        assertThat(published())
                .singleElement()
                .extracting(RoundStats::remaining)
                .isEqualTo(10L);

        send(win("ann", "1", 1, 88), loss("bo", "1", Outcome.MISSED), loss("cy", "1", Outcome.ENDED));
        RoundStats stats = newest();
        assertThat(List.of(stats.requests(), stats.participants(), stats.winners(), stats.remaining()))
                .containsExactly(2L, 2L, 1L, 9L);
        assertThat(stats.asOf()).isEqualTo(START.plusSeconds(2));

        send(win("ann", "1", 1, 88), loss("bo", "1", Outcome.MISSED));
        assertThat(published()).isEmpty();
    }

    @Test
    void takesResultsBeforeTheirRoundAndIgnoresOldRevisions() {
        send(win("ann", "1", 1, 88));
        assertThat(published()).isEmpty();

        send(open(2, 15));
        send(open(1, 10));
        assertThat(newest().remaining()).isEqualTo(14);
    }

    @Test
    void becomesFinalOnlyOnPassingTheSettledOffsetsAndThenKeepsNothing() {
        send(settled(201));
        for (int user = 0; user < 200; user++) {
            send(loss("u" + user, "1", Outcome.MISSED));
        }
        driver.advanceWallClockTime(Progress.PATIENCE);
        assertThat(newest().isFinal()).isFalse();

        send(win("ann", "1", 1, 88));
        RoundStats stats = newest();
        assertThat(stats.isFinal()).isTrue();
        assertThat(stats.requests()).isEqualTo(201);

        send(open(1, 10));
        send(settled(201));
        send(win("ann", "1", 1, 88), loss("late", "1", Outcome.MISSED));
        assertThat(published()).isEmpty();
        assertThat(keys(TallyStore.NAME)).containsExactly("finished/rain", "progress/0");
        assertThat(keys(ResultReader.STORE)).as("only the reader's offset").containsExactly("");
    }

    @Test
    void theLedgersFiguresStandAgainstAForgedWin() {
        send(win("ann", "1", 1, 88), win("eve", "1", 2, 900));
        send(settled(2));

        RoundStats stats = newest();
        assertThat(stats.outcomes()).containsEntry("WON", 1L);
        assertThat(stats.prizes().get(0).amountWon()).isEqualTo(88);
        assertThat(stats.luckiest()).isEqualTo(new Luckiest("ann", 88));
    }

    @Test
    void doesNotWaitForOffsetsThatHoldNoRecord() {
        restOfTopicIsGone = true;
        send(settled(500));
        assertThat(newest().isFinal()).isFalse();

        driver.advanceWallClockTime(Progress.PATIENCE);
        assertThat(newest().isFinal()).isTrue();
    }

    @Test
    void setsUnreadableRecordsAsideAndCountsThemAsPassed() {
        send(win("ann", "1", 1, 88));
        send(TOPICS.grabResults(), "not json".getBytes(UTF_8));
        send(TOPICS.rounds(), "{}".getBytes(UTF_8));
        send(settled(2));

        assertThat(newest().isFinal()).isTrue();
        var dead = output(TOPICS.grabResults().deadLetters()).readRecord();
        assertThat(dead.value()).asString(UTF_8).isEqualTo("not json");
        assertThat(dead.headers().lastHeader("kafka_dlt-exception-message").value())
                .asString(UTF_8)
                .startsWith("not valid JSON");
        assertThat(output(TOPICS.rounds().deadLetters()).readValuesToList()).hasSize(1);
    }

    @Test
    void aNewTaskReadsTheJournalsInTurnsAndFinishesAnInterruptedDeletion() {
        var store = new TallyStore(driver.getKeyValueStore(TallyStore.NAME));
        Journals first = store.journals();
        for (byte entry = 0; entry < 12; entry++) {
            first.append("a", new byte[] {entry});
            first.append("a-over", new byte[] {entry});
        }
        first.append("a0", new byte[] {0});
        store.finish("a-over");
        first.discard("a-over");
        first.deleteSome(5);

        Journals second = store.journals();
        List<String> read = new ArrayList<>();
        second.readSome(4, (roundId, digests) -> read.add(roundId + "/" + digests[0]));
        assertThat(read).containsExactlyInAnyOrder("a/0", "a/1", "a/2", "a0/0");
        assertThat(List.of(second.hasUnread("a"), second.hasUnread("a0"))).containsExactly(true, false);

        second.append("a", new byte[] {12});
        second.readSome(99, (roundId, digests) -> read.add(roundId + "/" + digests[0]));
        second.deleteSome(99);
        assertThat(read).hasSize(14).doesNotHaveDuplicates().endsWith("a/10", "a/11", "a/12");
        assertThat(keys(TallyStore.NAME))
                .filteredOn(key -> key.startsWith("journal/"))
                .hasSize(14)
                .noneMatch(key -> key.contains("over"));
    }

    @Test
    void aGapInAJournalIsSkipped() {
        var entries = driver.<String, byte[]>getKeyValueStore(TallyStore.NAME);
        Journals first = new TallyStore(entries).journals();
        for (byte entry = 1; entry <= 3; entry++) {
            first.append("a", new byte[] {entry});
        }
        entries.delete(keys(TallyStore.NAME).get(1));

        List<Integer> read = new ArrayList<>();
        new TallyStore(entries).journals().readSome(9, (roundId, digests) -> read.add((int) digests[0]));
        assertThat(read).containsExactly(1, 3);
    }

    @Test
    void aDiscardedJournalKeepsWhatIsAppendedDuringItsDeletion() {
        var store = new TallyStore(driver.getKeyValueStore(TallyStore.NAME));
        Journals journals = store.journals();
        journals.append("a", new byte[] {1});
        journals.discard("a");
        journals.append("a", new byte[] {2});
        journals.deleteSome(9);

        List<Integer> read = new ArrayList<>();
        store.journals().readSome(9, (roundId, digests) -> read.add((int) digests[0]));
        assertThat(read).contains(2);
    }

    @Test
    void repeatsProgressThatTheCounterHasLost() {
        send(win("ann", "1", 1, 88));
        send(open(1, 10));
        published();
        send(new CounterInput.Progress(0, 0));
        send(settled(1));
        assertThat(published()).noneMatch(RoundStats::isFinal);

        driver.advanceWallClockTime(ResultReader.REPEAT_PROGRESS);
        assertThat(newest().isFinal()).isTrue();
    }

    @Test
    void repeatedProgressDoesNotHideThatAPartitionStandsStill() {
        restOfTopicIsGone = true;
        send(win("ann", "1", 1, 88));
        send(settled(500));
        for (int second = 0; second < Progress.PATIENCE.toSeconds() + 2; second++) {
            driver.advanceWallClockTime(Duration.ofSeconds(1));
        }
        assertThat(newest().isFinal()).isTrue();
    }

    @Test
    void aCountThatLagsPublishesNothingAfterARebuild() {
        send(open(1, 10));
        published();
        send(loss("bo", "1", Outcome.MISSED));
        var recount = new Recount(settled(2));
        recount.count(win("ann", "1", 1, 88), 0, 1);
        RoundStats rebuilt = recount.tally().settled(recount.round(), recount.ledger());
        var seconds = recount.tally().takeChangedSeconds(ROUND, 9);

        send(new CounterInput.Recounted(seconds, null));
        send(new CounterInput.Recounted(List.of(), rebuilt));
        send(open(2, 15));

        assertThat(published()).containsExactly(rebuilt);
        assertThat(output(TOPICS.roundTimeline().name()).readValuesToList())
                .map(TOPICS.roundTimeline()::read)
                .isEqualTo(seconds);
    }

    @Test
    void keepsNothingOfACancelledRoundOrOfResultsWithoutARound() {
        send(open(1, 10));
        send(cancelled());
        send(win("nowhere", "ann", "1", 1, 88));
        published();
        assertThat(keys(TallyStore.NAME)).anyMatch(key -> key.startsWith("journal/nowhere/"));

        driver.advanceWallClockTime(UndefinedRounds.PATIENCE);
        assertThat(keys(TallyStore.NAME)).containsExactly("finished/rain", "progress/0");
    }

    @Test
    void givesUpTheOldestOfTooManyIdsWithoutARound() {
        var strays = new UndefinedRounds();
        for (int id = 0; id < UndefinedRounds.MAX_ROUNDS + 2; id++) {
            strays.add("r" + id);
        }
        List<String> dropped = new ArrayList<>();
        strays.expire(0, dropped::add);
        assertThat(dropped).containsExactly("r0", "r1");
    }

    private void send(CounterInput note) {
        driver.createInputTopic(StatsTopology.notesTopic(TOPICS), new ByteArraySerializer(), new ByteArraySerializer())
                .pipeInput(ROUND.getBytes(UTF_8), note.toBytes(), START);
    }

    private void send(GrabResult... results) {
        for (GrabResult result : results) {
            send(TOPICS.grabResults(), TOPICS.grabResults().write(result));
        }
    }

    private void send(Round round) {
        send(TOPICS.rounds(), TOPICS.rounds().write(round));
    }

    private void send(Topic<?> topic, byte[] value) {
        driver.createInputTopic(topic.name(), new ByteArraySerializer(), new ByteArraySerializer())
                .pipeInput(null, value, START);
    }

    /** Lets both stages' timers fire. */
    private List<RoundStats> published() {
        driver.advanceWallClockTime(Duration.ofMillis(300));
        driver.advanceWallClockTime(Duration.ofMillis(300));
        return output(TOPICS.roundStats().name()).readValuesToList().stream()
                .map(TOPICS.roundStats()::read)
                .toList();
    }

    private RoundStats newest() {
        List<RoundStats> all = published();
        return all.get(all.size() - 1);
    }

    private TestOutputTopic<byte[], byte[]> output(String topic) {
        return driver.createOutputTopic(topic, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    private List<String> keys(String store) {
        List<String> keys = new ArrayList<>();
        try (var all = driver.<String, byte[]>getKeyValueStore(store).all()) {
            all.forEachRemaining(entry -> keys.add(entry.key));
        }
        return keys;
    }
}
