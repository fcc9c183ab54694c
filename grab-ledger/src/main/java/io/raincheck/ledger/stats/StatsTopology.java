package io.raincheck.ledger.stats;

import io.raincheck.contracts.Topics;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.apache.kafka.streams.state.Stores;

/**
 * Results and rounds in, statistics and the timeline out.
 *
 * <p>All of a round's results meet in one task, so a copy counts once whatever its key or partition. They travel
 * there as digests, some seventy to a record, which makes that far cheaper than repartitioning the results.
 */
final class StatsTopology {
    /** Fixed for the life of an installation: it decides which task holds a round. */
    private static final int COUNTING_TASKS = 4;

    private static final String BY_ROUND = "by-round";

    // Only closed segments are compacted, and a restore reads all that is not.
    private static final Map<String, String> CHANGELOG = Map.of(
            TopicConfig.SEGMENT_MS_CONFIG, Long.toString(Duration.ofMinutes(10).toMillis()),
            TopicConfig.SEGMENT_BYTES_CONFIG, Integer.toString(32 << 20));

    private StatsTopology() {}

    @SuppressWarnings("removal") // The one abstract method of StreamPartitioner is the deprecated one.
    static Topology build(Topics topics, ResultsLog log) {
        var builder = new StreamsBuilder()
                .addStateStore(Stores.keyValueStoreBuilder(
                                Stores.inMemoryKeyValueStore(ResultReader.STORE), Serdes.String(), Serdes.ByteArray())
                        .withCachingEnabled()
                        .withLoggingEnabled(CHANGELOG))
                .addStateStore(Stores.keyValueStoreBuilder(
                                Stores.persistentKeyValueStore(TallyStore.NAME), Serdes.String(), Serdes.ByteArray())
                        .withLoggingEnabled(CHANGELOG));

        KStream<String, CounterInput> results = builder.stream(
                        topics.grabResults().name(), bytes("results"))
                .process(() -> new ResultReader(topics.grabResults()), Named.as("read-results"), ResultReader.STORE);
        KStream<String, CounterInput> rounds = builder.stream(topics.rounds().name(), bytes("rounds"))
                .process(() -> new RoundReader(topics.rounds()), Named.as("read-rounds"));

        results.merge(rounds)
                .repartition(Repartitioned.with(Serdes.String(), CounterInput.SERDE)
                        .withName(BY_ROUND)
                        .withNumberOfPartitions(COUNTING_TASKS)
                        .withStreamPartitioner(
                                (topic, roundId, note, tasks) -> Optional.of(route(roundId, note, tasks))))
                .process(() -> new Counter(topics, log), Named.as("count"), TallyStore.NAME)
                .to(
                        (key, outgoing, context) -> outgoing.topic().name(),
                        Produced.with(Serdes.String(), Outgoing.SERDE));
        return builder.build();
    }

    /** Also the consumer group, and the start of the names of the internal topics. */
    static String applicationId(Topics topics) {
        return topics.prefix() + "stats";
    }

    /** The internal topic that the counting tasks read. */
    static String notesTopic(Topics topics) {
        return applicationId(topics) + "-" + BY_ROUND + "-repartition";
    }

    static int taskOf(String roundId) {
        return Math.floorMod(roundId.hashCode(), COUNTING_TASKS);
    }

    private static Consumed<byte[], byte[]> bytes(String name) {
        return Consumed.with(Serdes.ByteArray(), Serdes.ByteArray())
                .withName(name)
                // The default stops the whole application at a record without a timestamp.
                .withTimestampExtractor((record, partitionTime) -> Math.max(0, record.timestamp()));
    }

    private static Set<Integer> route(String roundId, CounterInput note, int tasks) {
        return note instanceof CounterInput.Progress
                ? IntStream.range(0, tasks).boxed().collect(Collectors.toSet())
                : Set.of(taskOf(roundId));
    }
}
