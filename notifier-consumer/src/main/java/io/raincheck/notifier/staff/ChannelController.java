package io.raincheck.notifier.staff;

import static io.raincheck.platform.access.Access.VIEWER;

import io.raincheck.notifier.channel.Channel;
import io.raincheck.notifier.delivery.DeliveryQueue;
import io.raincheck.notifier.dispatch.ReminderPauses;
import io.raincheck.notifier.dispatch.Usage;
import io.raincheck.platform.access.Allow;
import io.raincheck.platform.dispatch.Pause;
import io.raincheck.platform.postgres.DatabaseClock;
import io.raincheck.platform.postgres.IndexedTransactions;
import io.raincheck.reminders.ReminderSettings;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Whether reminders are going out, and what holds them up. */
@RestController
class ChannelController {
    enum State {
        READY,
        PAUSED,
        NOT_CONFIGURED
    }

    /** Without a {@code saleId}, it is the whole channel's. The other side's words are left out: they may name a user. */
    record PauseReport(@Nullable String saleId, String reason, Instant since, Instant nextProbeAt) {}

    record ChannelReport(
            String channel,
            State state,
            List<String> missingSettings,
            List<PauseReport> pauses,
            long waiting,
            @Nullable Instant waitingSince,
            int rate,
            long callsToday,
            @Nullable Long dailyQuota) {}

    private final Channel channel;
    private final ReminderPauses pauses;
    private final DeliveryQueue queue;
    private final Usage usage;
    private final ReminderSettings settings;
    private final IndexedTransactions transactions;
    private final DatabaseClock clock;

    ChannelController(
            Channel channel,
            ReminderPauses pauses,
            DeliveryQueue queue,
            Usage usage,
            ReminderSettings settings,
            IndexedTransactions transactions,
            DatabaseClock clock) {
        this.channel = channel;
        this.pauses = pauses;
        this.queue = queue;
        this.usage = usage;
        this.settings = settings;
        this.transactions = transactions;
        this.clock = clock;
    }

    @GetMapping("/api/v1/reminder-channel")
    @Allow(VIEWER)
    ChannelReport report() {
        Map<String, Pause> inForce = pauses.inForce();
        DeliveryQueue.Size size = transactions.run(queue::size);
        State working = inForce.containsKey(Pause.CHANNEL) ? State.PAUSED : State.READY;
        return new ChannelReport(
                settings.channel().id(),
                channel.missingSettings().isEmpty() ? working : State.NOT_CONFIGURED,
                channel.missingSettings(),
                inForce.values().stream().map(ChannelController::report).toList(),
                size.waiting(),
                size.oldest(),
                settings.rate(),
                usage.callsOn(clock.now()),
                settings.dailyQuota());
    }

    private static PauseReport report(Pause pause) {
        String saleId = pause.scope().equals(Pause.CHANNEL) ? null : pause.scope();
        return new PauseReport(saleId, pause.reason(), pause.since(), pause.probeAt());
    }
}
