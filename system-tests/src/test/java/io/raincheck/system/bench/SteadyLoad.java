package io.raincheck.system.bench;

import io.raincheck.contracts.Topic;
import io.raincheck.contracts.grab.GrabResult;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;
import org.apache.kafka.clients.consumer.Consumer;

/** An open loop: each request is timed from when it should have been sent, so that a stall hides no wait. */
final class SteadyLoad {
    static final int PER_SECOND = 10_000;
    private static final long SPACING_NANOS = TimeUnit.SECONDS.toNanos(1) / PER_SECOND;
    private static final long HEAD_START_NANOS = TimeUnit.MILLISECONDS.toNanos(300);

    private SteadyLoad() {}

    /** The 99th percentile of the time from request to result, in milliseconds. */
    static double p99(Feed feed, Load load) {
        try (var results = feed.results();
                var producer = Feed.producer(Map.of())) {
            producer.partitionsFor(feed.topics().grabRequests().name());
            long start = System.nanoTime() + HEAD_START_NANOS;
            var sending = CompletableFuture.runAsync(
                    () -> {
                        for (int index = 0; index < load.requests(); index++) {
                            long due = start + index * SPACING_NANOS;
                            // Woken once a millisecond, it sends what has come due since.
                            while (System.nanoTime() < due) {
                                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
                            }
                            feed.send(producer, load.request(index));
                        }
                    },
                    work -> new Thread(work, "steady-load").start());
            Histogram nanos = collect(results, feed.topics().grabResults(), load, start);
            sending.join();
            return (double) nanos.getValueAtPercentile(99) / 1e6;
        }
    }

    private static Histogram collect(Consumer<byte[], byte[]> results, Topic<GrabResult> topic, Load load, long start) {
        var nanos = new Histogram(3);
        while (nanos.getTotalCount() < load.requests()) {
            var records = results.poll(Duration.ofMinutes(1));
            long now = System.nanoTime();
            if (records.isEmpty()) {
                throw new AssertionError("Only " + nanos.getTotalCount() + " requests were answered");
            }
            for (var record : records) {
                String requestId = topic.read(record.value()).requestId();
                if (!requestId.equals(Rounds.PROBE)) {
                    nanos.recordValue(now - (start + Load.indexOf(requestId) * SPACING_NANOS));
                }
            }
        }
        return nanos;
    }
}
