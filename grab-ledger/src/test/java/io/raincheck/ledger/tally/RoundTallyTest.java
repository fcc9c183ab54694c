package io.raincheck.ledger.tally;

import static io.raincheck.ledger.Samples.START;
import static io.raincheck.ledger.Samples.loss;
import static io.raincheck.ledger.Samples.open;
import static io.raincheck.ledger.Samples.win;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.round.Luckiest;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.contracts.round.TimelinePoint;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RoundTallyTest {
    @Test
    void aLossThatIsLaterAnsweredWonCountsOnceAsAWin() {
        var tally = tally(
                List.of(loss("ann", "1", Outcome.MISSED), win("ann", "1", 1, 88), loss("ann", "1", Outcome.MISSED)));

        assertThat(stats(tally).requests()).isEqualTo(1);
        assertThat(stats(tally).outcomes())
                .containsEntry("WON", 1L)
                .containsEntry("MISSED", 0L)
                .hasSize(4);
        assertThat(tally.takeChangedSeconds("rain", 9))
                .containsExactly(
                        new TimelinePoint("rain", START, 1, 0, 0),
                        new TimelinePoint("rain", START.plusSeconds(1), 0, 1, 88));
    }

    @Test
    void idsThatJoinToTheSameTextAreDifferentRequests() {
        var tally = tally(List.of(
                loss("a:b", "c", Outcome.MISSED),
                loss("a", "b:c", Outcome.MISSED),
                loss("a:", "bc", Outcome.MISSED),
                loss("a:b", "c", Outcome.MISSED)));

        assertThat(stats(tally).requests()).isEqualTo(3);
    }

    @Test
    void theLowestPacketNumberIsLuckiestOnATie() {
        var tally = tally(
                List.of(win("ann", "1", 7, 88), win("小明", "1", 3, 88), win("cy", "1", 5, 88), win("di", "1", 1, 87)));

        assertThat(stats(tally).luckiest()).isEqualTo(new Luckiest("小明", 88));
    }

    @Test
    void participantsAreExactUpToAMillionAndWithinTwoPercentBeyondWhateverTheTasks() {
        assertThat(participants(1_000_000, 3)).isEqualTo(1_000_000);
        assertThat(participants(1_500_000, 3))
                .isCloseTo(1_500_000, withinPercentage(2))
                .isEqualTo(participants(1_500_000, 1));
    }

    @Test
    void forgedAmountsNeverMakeASumNegative() {
        var tally = tally(List.of(win("ann", "1", 1, Long.MAX_VALUE), win("bo", "1", 2, 5)));

        assertThat(stats(tally).prizes().get(0).amountWon()).isEqualTo(Long.MAX_VALUE);
        assertThat(tally.takeChangedSeconds("rain", 9).get(0).cashWon()).isEqualTo(Long.MAX_VALUE);
    }

    @Property(tries = 30, seed = "11")
    void totalsDependOnNeitherOrderNorRepeatsAndTheJournalRestoresThem(@ForAll long seed) {
        var random = new Random(seed);
        List<GrabResult> results = new ArrayList<>();
        Set<List<String>> requests = new HashSet<>();
        Set<List<String>> wins = new HashSet<>();
        for (int packet = 1; packet <= 2_000; packet++) {
            var ids = List.of("u" + random.nextInt(300), "r" + random.nextInt(8));
            requests.add(ids);
            results.add(
                    random.nextInt(5) == 0 && wins.add(ids)
                            ? win(ids.get(0), ids.get(1), packet, 1 + random.nextInt(50))
                            : loss(ids.get(0), ids.get(1), Digest.OUTCOMES.get(random.nextInt(3))));
        }
        RoundStats once = stats(tally(results));
        results.addAll(List.copyOf(results));
        Collections.shuffle(results, random);
        var restored = new RoundTally();
        restored.countAll(new RoundTally().countAll(bytes(results)));

        assertThat(once.requests()).isEqualTo(requests.size());
        assertThat(once.outcomes()).containsEntry("WON", (long) wins.size());
        assertThat(once.participants())
                .isEqualTo(requests.stream().map(ids -> ids.get(0)).distinct().count());
        assertThat(once.winners())
                .isEqualTo(wins.stream().map(ids -> ids.get(0)).distinct().count());
        assertThat(stats(restored)).isEqualTo(once);
        assertThat(byTasks(results.stream().map(Digest::of), 1 + random.nextInt(8)))
                .isEqualTo(once);
    }

    private static long participants(int users, int tasks) {
        var digests = new SplittableRandom(1).longs(users).mapToObj(user -> new Digest(user, user, 0, 0, 0, null));
        return byTasks(digests, tasks).participants();
    }

    private static RoundStats byTasks(Stream<Digest> digests, int tasks) {
        List<RoundTally> tallies = Stream.generate(RoundTally::new).limit(tasks).toList();
        digests.forEach(digest -> tallies.get(digest.task(tasks)).count(digest));
        return stats(tallies.stream().map(RoundTally::totals).reduce(Totals.NOTHING, Totals::plus));
    }

    private static RoundTally tally(List<GrabResult> results) {
        var tally = new RoundTally();
        tally.countAll(bytes(results));
        return tally;
    }

    private static byte[] bytes(List<GrabResult> results) {
        var bytes = new ByteArrayOutputStream();
        results.forEach(result -> bytes.writeBytes(Digest.of(result).toBytes()));
        return bytes.toByteArray();
    }

    private static RoundStats stats(RoundTally tally) {
        return stats(tally.totals());
    }

    private static RoundStats stats(Totals totals) {
        return totals.stats(Facts.of(open(1, 2_000), START, 0, null));
    }
}
