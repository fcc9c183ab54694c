package io.raincheck.ledger.stats;

import io.raincheck.contracts.round.TimelinePoint;
import io.raincheck.ledger.tally.Facts;
import io.raincheck.ledger.tally.RoundTally;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Counts its share of the users in every round, and sends its totals to the round's merger while they change. */
final class Counter implements Processor<String, StatsMessage, Object, Object> {
    private static final Duration SEND_EVERY = Duration.ofMillis(200);
    private static final int MAX_SECONDS_AT_ONCE = 2_000;
    private static final int MAX_DELETES_AT_ONCE = 5_000;

    private final Set<String> changed = new HashSet<>();
    private ProcessorContext<Object, Object> context;
    private Tallies tallies;

    @SuppressWarnings("NullAway.Init")
    Counter() {}

    /** Totals may have changed after they were last sent, so a task that starts sends them all. */
    @Override
    public void init(ProcessorContext<Object, Object> context) {
        this.context = context;
        tallies = context.getStateStore(Tallies.NAME);
        changed.addAll(tallies.roundIds());
        context.schedule(SEND_EVERY, PunctuationType.WALL_CLOCK_TIME, now -> {
            changed.removeIf(this::sendShare);
            tallies.deleteSome(MAX_DELETES_AT_ONCE, this::log);
        });
    }

    @Override
    public void process(Record<String, StatsMessage> record) {
        String roundId = record.key();
        StatsMessage message = record.value();
        if (message instanceof StatsMessage.Recounted) {
            send(roundId, message);
        } else if (message instanceof StatsMessage.Finished) {
            tallies.finish(roundId, this::log);
            send(roundId, message);
        } else if (!tallies.isFinished(roundId)) {
            count(roundId, message);
        }
    }

    private void count(String roundId, StatsMessage message) {
        if (message instanceof StatsMessage.Defined defined) {
            tallies.define(defined.facts(), this::log);
            changed.add(roundId);
        } else if (message instanceof StatsMessage.Results results
                && tallies.count(roundId, results.digests().array(), this::log)) {
            changed.add(roundId);
        }
    }

    /** Returns whether nothing is left to send. */
    private boolean sendShare(String roundId) {
        Facts facts = tallies.facts(roundId);
        if (facts == null) {
            return true;
        }
        RoundTally tally = tallies.tally(roundId);
        List<TimelinePoint> seconds = tally.takeChangedSeconds(roundId, MAX_SECONDS_AT_ONCE);
        boolean all = seconds.size() < MAX_SECONDS_AT_ONCE;
        send(
                roundId,
                new StatsMessage.Share(context.taskId().partition(), tally.totals(), seconds, all ? facts : null));
        return all;
    }

    private void send(String roundId, StatsMessage message) {
        context.forward(new Record<>(roundId, message, context.currentSystemTimeMs()), StatsTopology.TO_MERGER);
    }

    private void log(String key, byte @Nullable [] value) {
        var entry = new StatsTopology.ChangelogKey(context.taskId().partition(), key);
        context.forward(new Record<>(entry, value, context.currentSystemTimeMs()), StatsTopology.TO_CHANGELOG);
    }
}
