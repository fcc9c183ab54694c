package io.raincheck.notifier.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.reminder.ReminderDue;
import io.raincheck.notifier.SteppedSale;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReplayTest extends SteppedSale {
    private List<ReminderDue> emitFirstStage() {
        shop.clock.set(firstDue);
        shop.run("emit-reminders");
        return shop.unread(shop.topics.reminderDue());
    }

    private Map<String, Long> handle(List<ReminderDue> due) {
        return shop.handle(shop.topics.reminderDue(), due);
    }

    @Test
    void aRepeatedEventMakesNoCallEvenOnceWeChatHasForgottenItsKey() {
        subscribe(ann, bob);
        List<ReminderDue> due = emitFirstStage();
        assertThat(shop.preview(shop.topics.reminderDue(), due)).isEqualTo(Map.of("queued to send", 2L));
        assertThat(timeline(ann)).isEmpty();
        assertThat(handle(due)).isEqualTo(Map.of("queued to send", 2L));
        assertThat(handle(due)).isEqualTo(Map.of("already queued", 2L));
        shop.work();

        shop.clock.advance(Duration.ofMinutes(20));
        assertThat(handle(due)).isEqualTo(Map.of("already sent", 2L));
        shop.work();

        assertThat(calls()).isEqualTo(2);
    }

    @Test
    void anEventThatTheBrokerLostIsEmittedAgain() {
        subscribe(ann);
        assertThat(emitFirstStage()).hasSize(1);
        assertThat(state(ann, 1)).isEqualTo("QUEUED");
        retry(1);
        assertThat(state(ann, 1)).isEqualTo("SENT");
    }

    @Test
    void aStatusThatTheBrokerLostIsAnnouncedAgain() {
        subscribe(ann);
        queueAt(firstDue);
        shop.send();
        shop.run("announce-deliveries");
        assertThat(shop.unread(shop.topics.reminderStatus())).hasSize(1);
        retry(1);
        assertThat(state(ann, 1)).isEqualTo("SENT");
        assertThat(calls()).isEqualTo(1);
    }

    @Test
    void anEventCannotSendToAStrangerOrAheadOfTime() {
        subscribe(ann);
        ReminderDue real = emitFirstStage().get(0);
        var stranger = new ReminderDue(real.reminderId().replace(ann, bob), saleId, bob, 1, firstDue, start);
        var invented = new ReminderDue("r1", saleId, ann, 1, firstDue, start);
        assertThat(handle(List.of(stranger, invented))).containsEntry("no such reminder", 1L);
        shop.send();

        shop.clock.set(firstDue.minusSeconds(1));
        assertThat(handle(List.of(real))).isEqualTo(Map.of("not due yet", 1L));
        shop.send();

        assertThat(calls()).isZero();
    }

    @Test
    void purgedRecordsLetNoReplaySendAgain() {
        subscribe(ann);
        List<ReminderDue> due = emitFirstStage();
        handle(due);
        shop.work();

        at(lastDue.plus(Duration.ofDays(30)));
        shop.run("purge-deliveries");
        assertThat(timeline(ann)).hasSize(1);
        after(Duration.ofSeconds(1));
        shop.run("purge-deliveries");
        assertThat(timeline(ann)).isEmpty();

        assertThat(handle(due)).isEqualTo(Map.of("too old", 1L));
        shop.work();
        assertThat(calls()).isEqualTo(1);
        assertThat(state(ann, 1)).isEqualTo("SENT");
    }
}
