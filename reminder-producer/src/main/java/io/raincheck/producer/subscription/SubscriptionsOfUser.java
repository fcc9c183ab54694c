package io.raincheck.producer.subscription;

import io.raincheck.platform.text.Phrase;
import io.raincheck.platform.timeline.TimelineEntry;
import io.raincheck.platform.timeline.TimelineSource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.springframework.stereotype.Component;

/** Gives the reminders too, since the notifier has no record of those that are scheduled or were skipped. */
@Component
record SubscriptionsOfUser(Subscriptions subscriptions) implements TimelineSource {
    @Override
    public List<TimelineEntry> of(String userId) {
        var entries = new ArrayList<TimelineEntry>();
        for (Subscription each : subscriptions.ofUser(userId, "", MOST)) {
            entries.add(TimelineEntry.of(
                    TimelineEntry.Kind.SUBSCRIPTION,
                    each.subscribedAt(),
                    Phrase.of("timeline.subscribed"),
                    each.saleId(),
                    each));
            for (var reminder : each.reminders()) {
                Instant at = Objects.requireNonNullElse(reminder.occurredAt(), reminder.dueAt());
                entries.add(TimelineEntry.ofMessage(
                        at, each.saleId(), reminder.stage(), reminder.dueAt(), reminder.state(), reminder));
            }
        }
        return entries;
    }
}
