package io.raincheck.ledger.stats;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.function.Supplier;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.CloseOptions.GroupMembershipOperation;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;

/** Runs the topology, and runs it anew whenever Streams gives up. */
final class StatsStreams implements AutoCloseable {
    // Without leaving the group, the next start would wait out this member's session.
    private static final CloseOptions CLOSE = CloseOptions.timeout(Duration.ofSeconds(10))
            .withGroupMembershipOperation(GroupMembershipOperation.LEAVE_GROUP);

    private final Supplier<Topology> topology;
    private final Map<String, Object> config;
    private final @Nullable StateDirectory directory;
    private volatile @Nullable KafkaStreams streams;

    /** A process that does not count has no directory, and never calls {@link #keepRunning}. */
    StatsStreams(Supplier<Topology> topology, Map<String, Object> config, @Nullable StateDirectory directory) {
        this.topology = topology;
        this.config = config;
        this.directory = directory;
    }

    synchronized void keepRunning() {
        if (streams != null && !streams.state().hasCompletedShutdown()) {
            return;
        }
        var properties = new Properties();
        properties.putAll(config);
        properties.put(
                StreamsConfig.STATE_DIR_CONFIG,
                Objects.requireNonNull(directory).path().toString());
        var fresh = new KafkaStreams(topology.get(), properties);
        fresh.setUncaughtExceptionHandler(fault -> StreamThreadExceptionResponse.SHUTDOWN_CLIENT);
        try {
            fresh.start();
        } catch (RuntimeException e) {
            fresh.close(CLOSE);
            throw e;
        }
        streams = fresh;
    }

    boolean isRunning() {
        KafkaStreams current = streams;
        return current != null && current.state() == KafkaStreams.State.RUNNING;
    }

    @Override
    public synchronized void close() {
        if (streams != null) {
            streams.close(CLOSE);
        }
        if (directory != null) {
            directory.close();
        }
    }
}
