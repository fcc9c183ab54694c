package io.raincheck.notifier.dispatch;

import io.micrometer.core.instrument.MeterRegistry;
import io.raincheck.notifier.delivery.Deliveries;
import io.raincheck.notifier.delivery.Delivery;
import io.raincheck.platform.postgres.DatabaseClock;
import io.raincheck.platform.postgres.IndexedTransactions;
import io.raincheck.reminders.ReminderId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Stores how calls ended, in batches. While the database is away it keeps them, and no new call is claimed. */
@Component
class Recorder {
    private final BlockingQueue<Call.Ended> arrivals = new LinkedBlockingQueue<>();
    private final List<Call.Ended> unrecorded = new ArrayList<>();
    private final Deliveries deliveries;
    private final Breaker breaker;
    private final Usage usage;
    private final IndexedTransactions transactions;
    private final DatabaseClock clock;
    private final MeterRegistry meters;

    Recorder(
            Deliveries deliveries,
            Breaker breaker,
            Usage usage,
            IndexedTransactions transactions,
            DatabaseClock clock,
            MeterRegistry meters) {
        this.deliveries = deliveries;
        this.breaker = breaker;
        this.usage = usage;
        this.transactions = transactions;
        this.clock = clock;
        this.meters = meters;
    }

    void add(Call.Ended ended) {
        arrivals.add(ended);
    }

    synchronized void record() {
        arrivals.drainTo(unrecorded);
        if (unrecorded.isEmpty()) {
            return;
        }
        Instant now = transactions.run(this::store);
        List<Call.Ended> stored = List.copyOf(unrecorded);
        unrecorded.clear();
        stored.stream()
                .collect(Collectors.groupingBy(ended -> ended.outcome().reason(), Collectors.counting()))
                .forEach((reason, count) -> meters.counter("raincheck.reminders.attempts", "outcome", reason)
                        .increment((double) count));
        stored.forEach(ended -> breaker.observe(ended, now));
    }

    private Instant store() {
        Instant now = clock.now();
        Map<ReminderId, Delivery> locked = deliveries.lock(
                unrecorded.stream().map(ended -> ended.call().id()).toList());
        for (var ended : unrecorded) {
            Call call = ended.call();
            Delivery delivery = locked.get(call.id());
            if (delivery != null) {
                delivery.ended(call.attempt(), call.markedAt(), ended.outcome(), now, ThreadLocalRandom.current());
            }
        }
        deliveries.save(locked.values());
        usage.add(
                unrecorded.stream()
                        .filter(ended -> Usage.spends(ended.outcome()))
                        .count(),
                now);
        return now;
    }
}
