package io.raincheck.notifier.dispatch;

import io.raincheck.notifier.channel.Channel;
import io.raincheck.notifier.delivery.Deliveries;
import io.raincheck.notifier.delivery.Delivery;
import io.raincheck.notifier.delivery.DeliveryQueue;
import io.raincheck.notifier.delivery.RetryLimits;
import io.raincheck.platform.postgres.DatabaseClock;
import io.raincheck.platform.postgres.IndexedTransactions;
import io.raincheck.reminders.ReminderSettings;
import io.raincheck.reminders.Stage;
import io.raincheck.reminders.StageView;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.stereotype.Component;

/** Checks that waiting reminders are still wanted, and commits the in-flight mark of each that is. */
@Component
class Claims {
    /** How old the check may be when its call starts. */
    static final Duration FRESHNESS = Duration.ofSeconds(2);

    private static final Duration LEASE_BEYOND_TIMEOUT = Duration.ofSeconds(4);
    private static final int SETTLE_BATCH = 2_000;
    private static final Instant WHENEVER = Instant.parse("9999-01-01T00:00:00Z");

    /** {@code taken} also counts those that were settled without a call. */
    record Claimed(List<Call> calls, int taken) {}

    private final StageView stages;
    private final DeliveryQueue queue;
    private final Deliveries deliveries;
    private final IndexedTransactions transactions;
    private final DatabaseClock clock;
    private final RetryLimits limits;

    Claims(
            StageView stages,
            DeliveryQueue queue,
            Deliveries deliveries,
            IndexedTransactions transactions,
            DatabaseClock clock,
            ReminderSettings settings,
            Channel channel) {
        this.stages = stages;
        this.queue = queue;
        this.deliveries = deliveries;
        this.transactions = transactions;
        this.clock = clock;
        this.limits = new RetryLimits(
                settings.channel().id(),
                channel.repeatWindow(),
                settings.timeout().plus(LEASE_BEYOND_TIMEOUT));
    }

    /** Repeats come first: behind a long queue they would outlive the channel's memory of their keys. */
    Claimed claim(long stageId, int limit) {
        return claim(stageId, limit, false, false, "TOO_LATE");
    }

    /** Takes one even if it is waiting out a back-off; by chance a fresh one, lest a few bad ones keep a pause going. */
    Claimed probe(long stageId) {
        return claimOneCall(stageId, ThreadLocalRandom.current().nextBoolean());
    }

    /** Looks behind what may be a long run of bad openids: at the end of the queue, or anywhere in it. */
    Claimed probeFurtherBack(Stage stage) {
        var random = ThreadLocalRandom.current();
        double place = random.nextBoolean() ? 1 : random.nextDouble();
        return claimOneCall(stage.id(), transactions.run(() -> queue.bringForward(stage, place)));
    }

    /** Gives a batch of a stage that is over their final states. Returns true if more may be left. */
    boolean settle(long stageId, String obstacle) {
        return claim(stageId, SETTLE_BATCH, true, false, obstacle).taken() == SETTLE_BATCH;
    }

    /** Goes on past those that are settled without a call, which tell nothing of the channel. */
    private Claimed claimOneCall(long stageId, boolean freshFirst) {
        Claimed claimed;
        int tries = 0;
        do {
            claimed = claim(stageId, 1, true, freshFirst, "TOO_LATE");
        } while (claimed.calls().isEmpty() && claimed.taken() > 0 && ++tries < SETTLE_BATCH);
        return claimed;
    }

    private Claimed claim(long stageId, int limit, boolean early, boolean freshFirst, String obstacle) {
        return transactions.run(() -> {
            // Read before the database's time, so that any stall from here on counts against the call.
            long nanos = System.nanoTime();
            Instant now = clock.now();
            Stage stage = stages.get(stageId);
            Instant horizon = early ? WHENEVER : now;
            var taken = new ArrayList<DeliveryQueue.Waiting>();
            if (stage.isDue(now)) {
                taken.addAll(queue.claim(stage, freshFirst, horizon, now, limit));
                taken.addAll(queue.claim(stage, !freshFirst, horizon, now, limit - taken.size()));
            }
            var calls = new ArrayList<Call>();
            for (var waiting : taken) {
                Delivery delivery = waiting.delivery();
                if (delivery.begin(stage, waiting.unwanted(), obstacle, limits, now)) {
                    Duration left = Duration.between(now, delivery.deadline(stage, limits));
                    long startBy =
                            nanos + Collections.min(List.of(left, FRESHNESS)).toNanos();
                    calls.add(new Call(delivery.id(), stage, delivery.attempts(), now, startBy, early));
                }
            }
            deliveries.save(taken.stream().map(DeliveryQueue.Waiting::delivery).toList());
            return new Claimed(calls, taken.size());
        });
    }
}
