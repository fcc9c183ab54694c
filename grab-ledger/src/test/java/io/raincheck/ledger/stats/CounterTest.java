package io.raincheck.ledger.stats;

import static io.raincheck.ledger.Samples.ROUND;
import static io.raincheck.ledger.Samples.loss;
import static io.raincheck.ledger.Samples.open;
import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.Topics;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.ledger.tally.Digest;
import java.util.List;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.processor.api.MockProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.junit.jupiter.api.Test;

class CounterTest {
    private static final int MORE_THAN_ONE_READING = 15_000;

    private final KeyValueStore<String, byte[]> store = Stores.keyValueStoreBuilder(
                    Stores.inMemoryKeyValueStore(TallyStore.NAME), Serdes.String(), Serdes.ByteArray())
            .withLoggingDisabled()
            .build();
    private final MockProcessorContext<String, Outgoing<?>> context = new MockProcessorContext<>();

    @Test
    void aTaskThatTakesOverPublishesNothingUntilItHasTheWholeTally() {
        store.init(context.getStateStoreContext(), store);
        context.addStateStore(store);
        context.setCurrentSystemTimeMs(0);
        Counter first = start();
        first.process(new Record<>(ROUND, new CounterInput.Revision(open(1, 10)), 0));
        for (int user = 0; user < MORE_THAN_ONE_READING; user++) {
            first.process(lossOf("u" + user));
        }

        Counter second = start();
        assertThat(publishedRequests()).isEmpty();
        second.process(lossOf("u" + (MORE_THAN_ONE_READING - 1)));
        second.process(lossOf("new"));
        assertThat(publishedRequests()).containsExactly(MORE_THAN_ONE_READING + 1L);
    }

    private Counter start() {
        var counter = new Counter(Topics.withPrefix(Topics.DEFAULT_PREFIX), (from, to) -> false);
        counter.init(context);
        return counter;
    }

    /** Fires the newest task's timer. */
    private List<Long> publishedRequests() {
        var timers = context.scheduledPunctuators();
        timers.get(timers.size() - 1).getPunctuator().punctuate(0);
        return context.forwarded().stream()
                .<Object>map(forwarded -> forwarded.record().value().value())
                .filter(RoundStats.class::isInstance)
                .map(stats -> ((RoundStats) stats).requests())
                .toList();
    }

    private static Record<String, CounterInput> lossOf(String user) {
        return new Record<>(
                ROUND,
                new CounterInput.Results(
                        Digest.of(loss(user, "1", Outcome.MISSED)).toBytes()),
                0);
    }
}
