package io.raincheck.ledger.stats;

import io.raincheck.contracts.InvalidValueException;
import io.raincheck.contracts.Topics;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.RoundState;
import io.raincheck.ledger.PublishedRounds;
import io.raincheck.ledger.ResultsScan;
import io.raincheck.ledger.stats.Rebuilt.Verdict;
import io.raincheck.platform.kafka.Offsets;
import io.raincheck.platform.task.TaskGuard;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Counts the results topic again, beside the running system. Nothing is replaced until its round is fully counted. */
@Component
public final class StatsRebuild {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int FEED_BATCH = 2_000;
    private static final int RECORDS_BETWEEN_RELEASES = 100_000;

    private final Topics topics;
    private final PublishedRounds rounds;
    private final ResultsScan scan;
    private final Offsets offsets;
    private final RebuiltFigures figures;
    private final Feed feed;
    private final TaskGuard guard;

    StatsRebuild(
            Topics topics,
            PublishedRounds rounds,
            ResultsScan scan,
            Offsets offsets,
            RebuiltFigures figures,
            Feed feed,
            TaskGuard guard) {
        this.topics = topics;
        this.rounds = rounds;
        this.scan = scan;
        this.offsets = offsets;
        this.figures = figures;
        this.feed = feed;
        this.guard = guard;
    }

    /** Rebuilds one round, or all for null. Throws {@code TaskRunningException} beside another rebuild. */
    public List<Rebuilt> run(@Nullable String roundId) {
        List<Round> chosen = roundId == null ? rounds.all() : List.of(rounds.get(roundId));
        return guard.run("stats-rebuild", Duration.ZERO, () -> rebuild(chosen), StatsRebuild::summary);
    }

    private List<Rebuilt> rebuild(List<Round> chosen) {
        Map<String, Rebuilt> verdicts = new Pass(chosen).run();
        return chosen.stream()
                .filter(round -> round.state() != RoundState.CANCELLED)
                .map(round -> verdicts.getOrDefault(
                        round.roundId(), new Rebuilt(round.roundId(), Verdict.RUNNING, "not settled yet", null, null)))
                .toList();
    }

    private static String summary(List<Rebuilt> report) {
        return report.stream()
                .collect(Collectors.groupingBy(Rebuilt::verdict, TreeMap::new, Collectors.counting()))
                .toString();
    }

    /** One reading of the topic. It lets each round go once past its results, so memory does not grow with history. */
    private final class Pass {
        private final String topic = topics.grabResults().name();
        private final Map<Integer, Long> ends = offsets.ends(topic);
        private final Map<Integer, Long> beginnings = offsets.beginnings(topic);
        private final Map<Integer, Long> nextOffsets = new HashMap<>(beginnings);
        private final Map<Integer, Instant> firstTimes = new HashMap<>();
        private final Map<String, Recount> settled = new HashMap<>();
        private final Set<String> unsettled = new HashSet<>();
        private final List<GrabResult> unsettledResults = new ArrayList<>();
        private final Map<String, Rebuilt> verdicts = new HashMap<>();
        private long records;

        Pass(List<Round> rounds) {
            for (Round round : rounds) {
                if (round.settlement() == null) {
                    unsettled.add(round.roundId());
                } else {
                    settled.put(round.roundId(), new Recount(round));
                }
            }
        }

        /** Returns what became of each settled round. */
        Map<String, Rebuilt> run() {
            scan.read(Map.copyOf(nextOffsets), ends, PATIENCE, record -> {
                if (record.timestamp() >= 0) {
                    firstTimes.computeIfAbsent(record.partition(), first -> Instant.ofEpochMilli(record.timestamp()));
                }
                count(record);
                nextOffsets.put(record.partition(), record.offset() + 1);
                if (++records % RECORDS_BETWEEN_RELEASES == 0) {
                    release(recount -> recount.isCompleteAt(nextOffsets));
                }
                return true;
            });
            feed.results(unsettledResults);
            release(recount -> true);
            return verdicts;
        }

        private void count(ConsumerRecord<byte[], byte[]> record) {
            GrabResult result;
            try {
                result = topics.grabResults().read(record.value());
            } catch (InvalidValueException e) {
                // The live reader has made a dead letter of it.
                return;
            }
            Recount recount = settled.get(result.roundId());
            if (recount != null) {
                recount.count(result, record.partition(), record.offset());
            } else if (unsettled.contains(result.roundId())) {
                unsettledResults.add(result);
                if (unsettledResults.size() == FEED_BATCH) {
                    feed.results(unsettledResults);
                    unsettledResults.clear();
                }
            }
        }

        private void release(Predicate<Recount> isComplete) {
            for (Recount recount : settled.values().stream().filter(isComplete).toList()) {
                // Asked after the count, since retention may have struck during it.
                Map<Integer, Long> now = offsets.beginnings(topic);
                Map<Integer, Instant> stillFirst = new HashMap<>(firstTimes);
                stillFirst.keySet().removeIf(at -> !Objects.equals(now.get(at), beginnings.get(at)));
                var held = new RebuiltFigures.Held(now, ends, stillFirst);
                verdicts.put(recount.round().roundId(), figures.offer(recount, held));
                settled.remove(recount.round().roundId());
            }
        }
    }
}
