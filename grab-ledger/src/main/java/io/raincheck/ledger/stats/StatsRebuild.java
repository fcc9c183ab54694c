package io.raincheck.ledger.stats;

import io.raincheck.contracts.InvalidValueException;
import io.raincheck.contracts.Topics;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.RoundState;
import io.raincheck.contracts.round.Settlement;
import io.raincheck.ledger.PublishedRounds;
import io.raincheck.ledger.ResultsScan;
import io.raincheck.ledger.stats.Rebuilt.Verdict;
import io.raincheck.ledger.tally.Digest;
import io.raincheck.ledger.tally.RoundTally;
import io.raincheck.platform.kafka.Offsets;
import io.raincheck.platform.task.TaskGuard;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Counts the results topic again, beside the running system. Nothing is replaced until its round is fully counted. */
@Component
public final class StatsRebuild {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int FEED_BATCH = 2_000;

    private final Topics topics;
    private final PublishedRounds rounds;
    private final ResultsScan scan;
    private final Offsets offsets;
    private final RebuiltFigures figures;
    private final ResultsReplay replay;
    private final CounterFeed feed;
    private final TaskGuard guard;

    StatsRebuild(
            Topics topics,
            PublishedRounds rounds,
            ResultsScan scan,
            Offsets offsets,
            RebuiltFigures figures,
            ResultsReplay replay,
            CounterFeed feed,
            TaskGuard guard) {
        this.topics = topics;
        this.rounds = rounds;
        this.scan = scan;
        this.offsets = offsets;
        this.figures = figures;
        this.replay = replay;
        this.feed = feed;
        this.guard = guard;
    }

    /** Rebuilds one round, or all for null. Throws {@code TaskRunningException} beside another rebuild. */
    public List<Rebuilt> run(@Nullable String roundId) {
        List<Round> chosen = roundId == null ? rounds.all() : List.of(rounds.get(roundId));
        return guard.run("stats-rebuild", Duration.ZERO, () -> rebuild(chosen), StatsRebuild::summary);
    }

    private List<Rebuilt> rebuild(List<Round> chosen) {
        String topic = topics.grabResults().name();
        Map<Integer, Long> ends = offsets.ends(topic);
        var pass = new Pass(chosen);
        scan.read(offsets.beginnings(topic), ends, PATIENCE, pass::count);
        replay.feed(pass.unsettledResults);
        feed.rounds(chosen);

        // Read after the scan, since retention may have struck during it.
        var held = new RebuiltFigures.Held(offsets.beginnings(topic), ends);
        List<Rebuilt> report = new ArrayList<>();
        for (Round round : chosen) {
            Settlement ledger = round.settlement();
            if (ledger != null) {
                report.add(figures.offer(round, ledger, pass.tally(round.roundId()), held));
            } else if (round.state() != RoundState.CANCELLED) {
                report.add(new Rebuilt(round.roundId(), Verdict.RUNNING, "not settled yet", null, null));
            }
        }
        return report;
    }

    private static String summary(List<Rebuilt> report) {
        return report.stream()
                .collect(Collectors.groupingBy(Rebuilt::verdict, TreeMap::new, Collectors.counting()))
                .toString();
    }

    /** One reading of the topic. */
    private final class Pass {
        private final Map<String, Round> chosen;
        private final Map<String, RoundTally> tallies = new HashMap<>();
        private final List<GrabResult> unsettledResults = new ArrayList<>();

        Pass(List<Round> rounds) {
            this.chosen = rounds.stream().collect(Collectors.toMap(Round::roundId, round -> round));
        }

        boolean count(ConsumerRecord<byte[], byte[]> record) {
            GrabResult result;
            try {
                result = topics.grabResults().read(record.value());
            } catch (InvalidValueException e) {
                // The topology has made a dead letter of it.
                return true;
            }
            Round round = chosen.get(result.roundId());
            if (round == null || !result.outcome().admitted()) {
                return true;
            }
            Settlement ledger = round.settlement();
            if (ledger == null) {
                unsettledResults.add(result);
                if (unsettledResults.size() == FEED_BATCH) {
                    replay.feed(unsettledResults);
                    unsettledResults.clear();
                }
            } else if (record.offset() < ledger.resultsEndOffsets().getOrDefault(record.partition(), 0L)) {
                tally(round.roundId()).count(Digest.of(result));
            }
            return true;
        }

        RoundTally tally(String roundId) {
            return tallies.computeIfAbsent(roundId, first -> new RoundTally());
        }
    }
}
