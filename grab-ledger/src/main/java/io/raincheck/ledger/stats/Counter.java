package io.raincheck.ledger.stats;

import io.raincheck.contracts.Topics;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.RoundState;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.contracts.round.Settlement;
import io.raincheck.contracts.round.TimelinePoint;
import io.raincheck.ledger.stats.TallyStore.Definition;
import io.raincheck.ledger.tally.RoundTally;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the tallies of its share of the rounds, publishes them while they change, and finishes settled ones. */
final class Counter implements Processor<String, CounterInput, String, Outgoing<?>> {
    private static final Logger LOG = LoggerFactory.getLogger(Counter.class);
    private static final Duration PUBLISH_EVERY = Duration.ofMillis(250);
    private static final int MAX_SECONDS_AT_ONCE = 5_000;
    private static final int MAX_ENTRIES_AT_ONCE = 10_000;

    private final Topics topics;
    private final ResultsLog log;
    private ProcessorContext<String, Outgoing<?>> context;
    private TallyStore store;
    private Journals journals;
    private Progress progress;
    private UndefinedRounds strays;
    private Map<String, Definition> definitions;
    private Map<String, RoundTally> tallies;
    private Map<String, RoundStats> published;

    @SuppressWarnings("NullAway.Init")
    Counter(Topics topics, ResultsLog log) {
        this.topics = topics;
        this.log = log;
    }

    /** Also runs after an aborted transaction, so all that is in memory must come from the store. */
    @Override
    public void init(ProcessorContext<String, Outgoing<?>> context) {
        this.context = context;
        store = new TallyStore(context.getStateStore(TallyStore.NAME));
        progress = new Progress(log, store.progress());
        definitions = store.definitions();
        published = new HashMap<>();
        tallies = new HashMap<>();
        journals = store.journals();
        strays = new UndefinedRounds();
        journals.roundIds().stream().filter(id -> !definitions.containsKey(id)).forEach(strays::add);
        context.schedule(PUBLISH_EVERY, PunctuationType.WALL_CLOCK_TIME, this::publishAll);
    }

    @Override
    public void process(Record<String, CounterInput> record) {
        String roundId = record.key();
        if (record.value() instanceof CounterInput.Progress note) {
            if (progress.advance(note, context.currentSystemTimeMs())) {
                store.advance(note);
            }
        } else if (record.value() instanceof CounterInput.Recounted recounted) {
            adopt(roundId, recounted, context.currentSystemTimeMs());
        } else if (!tallies.containsKey(roundId) && store.isFinished(roundId)) {
            LOG.trace("Round {} is final; ignoring a late or replayed record", roundId);
        } else if (record.value() instanceof CounterInput.Revision revision) {
            revise(revision.round(), Instant.ofEpochMilli(record.timestamp()));
        } else if (record.value() instanceof CounterInput.Results results) {
            count(roundId, results.digests);
        }
    }

    private void count(String roundId, byte[] digests) {
        if (!definitions.containsKey(roundId)) {
            strays.add(roundId);
            journals.append(roundId, digests);
            return;
        }
        // While a tally is being restored, new digests queue behind the old ones.
        byte[] news = journals.hasUnread(roundId) ? digests : tally(roundId).countAll(digests);
        if (news.length > 0) {
            journals.append(roundId, news);
        }
    }

    private void revise(Round round, Instant at) {
        Definition known = definitions.get(round.roundId());
        if (known == null) {
            strays.remove(round.roundId());
            journals.rewind(round.roundId());
        }
        if (known == null || round.revision() > known.round().revision()) {
            boolean sameBudget = known != null && known.round().budget().equals(round.budget());
            var definition = new Definition(round, known != null && sameBudget ? known.definedAt() : at);
            definitions.put(round.roundId(), definition);
            store.define(definition);
        }
    }

    /** A rebuild's figures end the count, so that none of its own can follow them on the topics. */
    private void adopt(String roundId, CounterInput.Recounted recounted, long now) {
        release(roundId);
        recounted.seconds().forEach(second -> context.forward(new Outgoing<>(topics.roundTimeline(), second).at(now)));
        RoundStats stats = recounted.stats();
        if (stats != null) {
            context.forward(new Outgoing<>(topics.roundStats(), stats).at(now));
        }
    }

    private void publishAll(long now) {
        strays.expire(now, journals::discard);
        journals.readSome(MAX_ENTRIES_AT_ONCE, (roundId, digests) -> {
            if (definitions.containsKey(roundId)) {
                tally(roundId).countAll(digests);
            }
        });
        for (Definition definition : List.copyOf(definitions.values())) {
            if (!journals.hasUnread(definition.round().roundId())) {
                publish(definition, now);
            }
        }
        journals.deleteSome(MAX_ENTRIES_AT_ONCE);
    }

    private void publish(Definition definition, long now) {
        Round round = definition.round();
        RoundTally tally = tally(round.roundId());
        List<TimelinePoint> seconds = tally.takeChangedSeconds(round.roundId(), MAX_SECONDS_AT_ONCE);
        seconds.forEach(second -> context.forward(new Outgoing<>(topics.roundTimeline(), second).at(now)));

        Settlement ledger = round.settlement();
        RoundStats stats = ledger != null
                        && seconds.size() < MAX_SECONDS_AT_ONCE
                        && progress.hasPassed(ledger.resultsEndOffsets(), now)
                ? finish(round, ledger, tally)
                : tally.running(round, definition.definedAt());
        RoundStats before = stats.isFinal() ? published.remove(round.roundId()) : published.put(round.roundId(), stats);
        if (!Objects.equals(before, stats)) {
            context.forward(new Outgoing<>(topics.roundStats(), stats).at(now));
        }
        if (round.state() == RoundState.CANCELLED) {
            release(round.roundId());
        }
    }

    private RoundStats finish(Round round, Settlement ledger, RoundTally tally) {
        if (tally.won() != ledger.won()) {
            LOG.warn(
                    "Round {}: the results hold {} wins and the ledger {}. The ledger's figures stand; run the audit.",
                    round.roundId(),
                    tally.won(),
                    ledger.won());
        }
        release(round.roundId());
        return tally.settled(round, ledger);
    }

    private void release(String roundId) {
        store.finish(roundId);
        journals.discard(roundId);
        strays.remove(roundId);
        definitions.remove(roundId);
        tallies.remove(roundId);
        published.remove(roundId);
    }

    private RoundTally tally(String roundId) {
        return tallies.computeIfAbsent(roundId, first -> new RoundTally());
    }
}
