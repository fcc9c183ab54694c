package io.raincheck.notifier.dispatch;

import io.raincheck.notifier.channel.Channel;
import io.raincheck.notifier.delivery.Deliveries;
import io.raincheck.notifier.delivery.Delivery;
import io.raincheck.notifier.delivery.DeliveryQueue;
import io.raincheck.notifier.delivery.DeliveryQueue.Group;
import io.raincheck.notifier.delivery.DeliveryQueue.Waiting;
import io.raincheck.notifier.delivery.RetryLimits;
import io.raincheck.platform.dispatch.CallQueue.Claimed;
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
import java.util.function.BiFunction;
import org.springframework.stereotype.Component;

/** Checks that waiting reminders are still wanted, and commits the in-flight mark of each that is. */
@Component
class Claims {
    /** How old the check may be when its call starts. */
    static final Duration FRESHNESS = Duration.ofSeconds(2);

    static final String TOO_LATE = "TOO_LATE";
    private static final Duration LEASE_BEYOND_TIMEOUT = Duration.ofSeconds(4);
    private static final int EXPIRY_BATCH = 2_000;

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

    Claimed<Call> claim(long stageId, int limit) {
        return begin(stageId, TOO_LATE, (stage, now) -> queue.lockDue(stage, now, limit));
    }

    /** Takes a repeat or an untried reminder by chance, so that a few bad ones cannot keep a pause going. */
    Claimed<Call> probe(long stageId) {
        return claimOneCall(stageId, ThreadLocalRandom.current().nextBoolean() ? Group.UNTRIED : Group.REPEATS);
    }

    /** Looks behind what may be a long run of bad openids: at the end of the queue, or anywhere in it. */
    Claimed<Call> probeFurtherBack(Stage stage) {
        var random = ThreadLocalRandom.current();
        double place = random.nextBoolean() ? 1 : random.nextDouble();
        boolean moved = transactions.run(() -> queue.bringForward(stage, place));
        return claimOneCall(stage.id(), moved ? Group.UNTRIED : Group.REPEATS);
    }

    /** Gives a batch of a stage that is over their final states. Returns true if more may be left. */
    boolean expire(long stageId, String reason) {
        return begin(stageId, reason, (stage, now) -> queue.lockAny(stage, Group.REPEATS, now, EXPIRY_BATCH))
                        .taken()
                == EXPIRY_BATCH;
    }

    /** Goes on past those that are finished without a call, since they tell nothing about the channel. */
    private Claimed<Call> claimOneCall(long stageId, Group first) {
        Claimed<Call> claimed;
        int tries = 0;
        do {
            claimed = begin(stageId, TOO_LATE, (stage, now) -> queue.lockAny(stage, first, now, 1));
        } while (claimed.calls().isEmpty() && claimed.taken() > 0 && ++tries < EXPIRY_BATCH);
        return claimed;
    }

    private Claimed<Call> begin(long stageId, String reasonIfExpired, BiFunction<Stage, Instant, List<Waiting>> lock) {
        return transactions.run(() -> {
            // Read before the database's time, so that any stall from here on counts against the call.
            long nanos = System.nanoTime();
            Instant now = clock.now();
            Stage stage = stages.get(stageId);
            List<Waiting> taken = stage.isDue(now) ? lock.apply(stage, now) : List.of();

            var calls = new ArrayList<Call>();
            for (Waiting waiting : taken) {
                Delivery delivery = waiting.delivery();
                if (delivery.begin(stage, waiting.unwanted(), reasonIfExpired, limits, now)) {
                    Duration left = Duration.between(now, delivery.deadline(stage, limits));
                    long startBy =
                            nanos + Collections.min(List.of(left, FRESHNESS)).toNanos();
                    calls.add(new Call(delivery.id(), stage, delivery.attempts(), now, startBy));
                }
            }
            deliveries.save(taken.stream().map(Waiting::delivery).toList());
            return new Claimed<>(calls, taken.size());
        });
    }
}
