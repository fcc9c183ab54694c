package io.raincheck.ledger.stats;

import io.raincheck.contracts.Topic;
import io.raincheck.contracts.Topics;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.contracts.round.TimelinePoint;
import io.raincheck.ledger.tally.Facts;
import io.raincheck.ledger.tally.Totals;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;

/** Adds up the counting tasks' shares of its rounds. It alone publishes those rounds' statistics and timelines. */
final class Merger implements Processor<String, StatsMessage, String, byte[]> {
    static final String STORE = "shares";

    private static final Duration PUBLISH_EVERY = Duration.ofMillis(250);
    private static final int MAX_DELETES_AT_ONCE = 5_000;
    // Each is followed by the round's id. Under a round lie each task's totals and each second's counts by task.
    private static final String ROUND = "round/";
    private static final String FINISHED = "finished/";
    private static final int COUNTS = 3;

    private final Topics topics;
    private final int tasks;
    private final Set<String> changed = new HashSet<>();
    private final Map<String, RoundStats> published = new HashMap<>();
    private ProcessorContext<String, byte[]> context;
    private KeyValueStore<String, byte[]> store;

    @SuppressWarnings("NullAway.Init")
    Merger(Topics topics, int tasks) {
        this.topics = topics;
        this.tasks = tasks;
    }

    @Override
    public void init(ProcessorContext<String, byte[]> context) {
        this.context = context;
        store = context.getStateStore(STORE);
        published.clear();
        try (var entries = store.prefixScan(ROUND, new StringSerializer())) {
            entries.forEachRemaining(entry -> changed.add(entry.key.split("/", -1)[1]));
        }
        context.schedule(
                PUBLISH_EVERY,
                PunctuationType.WALL_CLOCK_TIME,
                now -> changed.removeIf(roundId -> isFinished(roundId) ? deleteSome(roundId) : publish(roundId)));
    }

    @Override
    public void process(Record<String, StatsMessage> record) {
        String roundId = record.key();
        if (record.value() instanceof StatsMessage.Recounted recounted) {
            // A rebuild's figures end the count, so that none of its own can follow them on the topics.
            finish(roundId);
            recounted.seconds().forEach(second -> send(topics.roundTimeline(), second));
            if (recounted.stats() != null) {
                send(topics.roundStats(), recounted.stats());
            }
        } else if (record.value() instanceof StatsMessage.Finished) {
            finish(roundId);
        } else if (record.value() instanceof StatsMessage.Share share && !isFinished(roundId)) {
            share.seconds().forEach(second -> merge(share.task(), second));
            if (share.facts() != null) {
                var totals = new StatsMessage.Share(share.task(), share.totals(), List.of(), share.facts());
                store.put(shareKey(roundId, share.task()), StatsMessage.write(totals));
            }
        }
        changed.add(roundId);
    }

    private void merge(int task, TimelinePoint share) {
        String key = ROUND + share.roundId() + "/second/" + share.time().getEpochSecond();
        byte[] before = store.get(key);
        byte[] byTask = before == null ? new byte[tasks * COUNTS * Long.BYTES] : before.clone();
        LongBuffer counts = ByteBuffer.wrap(byTask).asLongBuffer();
        counts.put(task * COUNTS, new long[] {share.requests(), share.won(), share.cashWon()});
        if (!Arrays.equals(before, byTask)) {
            store.put(key, byTask);
            long[] sums = new long[COUNTS];
            for (int i = 0; i < counts.capacity(); i++) {
                sums[i % COUNTS] = Totals.sum(sums[i % COUNTS], counts.get(i));
            }
            send(topics.roundTimeline(), new TimelinePoint(share.roundId(), share.time(), sums[0], sums[1], sums[2]));
        }
    }

    /**
     * Goes by the oldest facts that any task has, so the statistics are final only when every task has passed the
     * settlement. Returns whether nothing is left to do.
     */
    private boolean publish(String roundId) {
        Totals totals = Totals.NOTHING;
        List<Facts> told = new ArrayList<>();
        for (int task = 0; task < tasks; task++) {
            byte[] stored = store.get(shareKey(roundId, task));
            if (stored == null) {
                return true;
            }
            var share = (StatsMessage.Share) StatsMessage.read(stored);
            totals = totals.plus(share.totals());
            told.add(Objects.requireNonNull(share.facts()));
        }
        RoundStats stats = totals.stats(Collections.min(told, Facts.OLDEST_FIRST));
        if (!stats.equals(published.put(roundId, stats))) {
            send(topics.roundStats(), stats);
        }
        if (stats.isFinal()) {
            finish(roundId);
        }
        return !stats.isFinal();
    }

    /** Returns whether all is deleted. All of a long round at once could outlast the transaction. */
    private boolean deleteSome(String roundId) {
        try (var entries = store.prefixScan(ROUND + roundId + "/", new StringSerializer())) {
            for (int i = 0; i < MAX_DELETES_AT_ONCE && entries.hasNext(); i++) {
                store.put(entries.next().key, null);
            }
            return !entries.hasNext();
        }
    }

    private void finish(String roundId) {
        store.putIfAbsent(FINISHED + roundId, new byte[] {1});
        published.remove(roundId);
    }

    private boolean isFinished(String roundId) {
        return store.get(FINISHED + roundId) != null;
    }

    private <V> void send(Topic<V> topic, V value) {
        context.forward(
                new Record<>(topic.key(value), topic.write(value), context.currentSystemTimeMs()), topic.name());
    }

    private static String shareKey(String roundId, int task) {
        return ROUND + roundId + "/task/" + task;
    }
}
