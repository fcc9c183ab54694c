package io.raincheck.notifier.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.reminder.ReminderState;
import io.raincheck.notifier.channel.Outcome;
import io.raincheck.notifier.channel.Outcome.Kind;
import io.raincheck.reminders.ReminderId;
import io.raincheck.reminders.SaleFacts;
import io.raincheck.reminders.Stage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DeliveryTest {
    private static final Instant DUE = Instant.parse("2030-11-10T15:00:00Z");
    private static final Instant EXPIRES = DUE.plus(Duration.ofMinutes(55));
    private static final Stage STAGE =
            new Stage(1, new SaleFacts("s", "t", EXPIRES, null, null), 1, DUE, EXPIRES, DUE, true, null);
    private static final Duration LEASE = Duration.ofSeconds(9);
    private static final RetryLimits TEMPLATE = new RetryLimits("template", Duration.ofMinutes(8), LEASE);
    private static final List<Kind> ENDINGS = List.of(
            Kind.ACCEPTED,
            Kind.IN_DOUBT,
            Kind.IN_DOUBT,
            Kind.REFUSED,
            Kind.RETRY,
            Kind.UNEXPLAINED,
            Kind.CHANNEL_FAULT);

    @Property(tries = 5000, seed = "11")
    void whateverHappensAPhoneGetsOneMessageAtMostAndTheStateDoesNotLie(
            @ForAll long seed, @ForAll boolean deduplicates) {
        var random = new Random(seed);
        RetryLimits limits = deduplicates ? TEMPLATE : new RetryLimits("mini-program", Duration.ZERO, LEASE);
        var delivery = new Delivery(new ReminderId(1, "o1"), DUE);
        var phone = new ArrayList<Instant>();
        for (Instant now = DUE; delivery.state == ReminderState.QUEUED; ) {
            if (delivery.begin(STAGE, random.nextInt(20) == 0 ? "UNSUBSCRIBED" : null, "TOO_LATE", limits, now)) {
                assertThat(now).isBefore(EXPIRES);
                Kind kind = ENDINGS.get(random.nextInt(ENDINGS.size()));
                boolean lands = kind == Kind.ACCEPTED || (kind == Kind.IN_DOUBT && random.nextBoolean());
                boolean remembered = deduplicates
                        && !phone.isEmpty()
                        && now.isBefore(phone.get(0).plusSeconds(600));
                if (lands && !remembered) {
                    phone.add(now);
                }
                boolean senderDies = random.nextInt(4) == 0;
                if (!senderDies) {
                    delivery.ended(delivery.attempts, now, Outcome.of(kind, kind.name(), null), now, random);
                }
            }
            if (delivery.nextAttemptAt != null) {
                now = delivery.nextAttemptAt.plusSeconds(random.nextInt(5) == 0 ? random.nextInt(1500) : 0);
            }
        }
        assertThat(phone).hasSizeLessThan(2);
        if (delivery.state != ReminderState.UNKNOWN) {
            assertThat(phone).hasSize(delivery.state == ReminderState.SENT ? 1 : 0);
        }
    }

    @Test
    void aDoubtIsNotRepeatedOnAnotherChannel() {
        var delivery = new Delivery(new ReminderId(1, "o1"), DUE);
        delivery.begin(STAGE, null, "TOO_LATE", TEMPLATE, DUE);
        delivery.begin(STAGE, null, "TOO_LATE", new RetryLimits("relay", Duration.ofDays(1), LEASE), DUE.plus(LEASE));
        assertThat(delivery.state).isEqualTo(ReminderState.UNKNOWN);
    }
}
