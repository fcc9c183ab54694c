package io.raincheck.notifier.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.raincheck.contracts.reminder.ReminderState;
import io.raincheck.notifier.SteppedSale;
import io.raincheck.sandbox.wechat.Delivery;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest extends SteppedSale {
    @ParameterizedTest
    @ValueSource(strings = {"UTC", "America/New_York"})
    void aMidnightSaleInShanghaiRemindsAtElevenAndAtFiveToTwelve(String jvmZone) {
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone(jvmZone));
        // The driver gives each new session the JVM's zone.
        shop.service.bean(HikariDataSource.class).getHikariPoolMXBean().softEvictConnections();
        try {
            LocalDate day = LocalDate.ofInstant(start, ZoneOffset.UTC).plusDays(2);
            var midnight = day.atStartOfDay(ZoneOffset.ofHours(8)).toInstant();
            api.put(path, Map.of("title", "零点秒杀", "startsAt", day + "T00:00:00"));
            subscribe(ann);

            at(midnight.minusSeconds(3600).minusMillis(1));
            assertThat(delivered()).isEmpty();
            at(midnight.minusSeconds(3600));
            at(midnight.minusSeconds(300).minusMillis(1));
            assertThat(delivered()).hasSize(1);
            at(midnight.minusSeconds(300));

            assertThat(delivered())
                    .extracting(sent -> sent.at()
                            .atZone(ZoneId.of("Asia/Shanghai"))
                            .toLocalTime()
                            .toString())
                    .containsExactly("23:00", "23:55");
            String time = "%s年%s月%s日 00:00".formatted(day.getYear(), day.getMonthValue(), day.getDayOfMonth());
            assertThat(delivered()).extracting(Delivery::data).containsOnly(Map.of("thing1", "零点秒杀", "time2", time));
        } finally {
            TimeZone.setDefault(before);
        }
    }

    @Test
    void eachStageAdvancesTheSubscription() {
        subscribe(ann);
        assertThat(subscription(ann).get("status").asInt()).isZero();
        at(firstDue);
        assertThat(subscription(ann).get("status").asInt()).isEqualTo(1);
        assertThat(state(ann, 2)).isEqualTo("SCHEDULED");
        at(lastDue);
        assertThat(subscription(ann).get("status").asInt()).isEqualTo(2);
        assertThat(delivered()).extracting(Delivery::link).containsOnly("https://shop.example/s/1");
        assertThat(delivered()).extracting(Delivery::clientMsgId).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void theStatusEventComesFromTheStoredDelivery() {
        subscribe(ann);
        queueAt(firstDue);
        shop.send();
        assertThat(shop.unread(shop.topics.reminderStatus())).isEmpty();

        shop.run("announce-deliveries");

        assertThat(shop.unread(shop.topics.reminderStatus())).singleElement().satisfies(event -> {
            assertThat(event.saleId()).isEqualTo(saleId);
            assertThat(event.openid()).isEqualTo(ann);
            assertThat(event.state()).isEqualTo(ReminderState.SENT);
            assertThat(event.status()).isEqualTo(1);
            assertThat(event.occurredAt()).isEqualTo(firstDue);
        });
    }

    @Test
    void whoSubscribesLateSkipsAllButTheLastStage() {
        at(lastDue.plusSeconds(60));
        subscribe(ann);
        shop.work();
        assertThat(state(ann, 1)).isEqualTo("SKIPPED SUBSCRIBED_LATE");
        assertThat(state(ann, 2)).isEqualTo("SENT");

        at(start);
        subscribe(bob);
        shop.work();
        assertThat(state(bob, 2)).isEqualTo("SKIPPED SUBSCRIBED_LATE");
        assertThat(reached()).containsExactly(ann);
    }

    @Test
    void afterDowntimeWhatIsPastItsTimeExpires() {
        subscribe(ann);
        queueAt(firstDue);
        at(start);
        assertThat(state(ann, 1)).isEqualTo("EXPIRED TOO_LATE");
        assertThat(state(ann, 2)).isEqualTo("EXPIRED TOO_LATE");
        assertThat(calls()).isZero();
    }

    @Test
    void noCallStartsInTheLastSecondBeforeTheSale() {
        subscribe(ann);
        at(start.minusMillis(900));
        assertThat(state(ann, 2)).isEqualTo("EXPIRED TOO_LATE");
        assertThat(calls()).isZero();
    }

    @Test
    void movingASaleStopsWhatIsQueuedAndArmsTheNewTimes() {
        subscribe(ann);
        queueAt(firstDue);
        define("零点秒杀", start.plus(Duration.ofHours(2)));
        shop.work();
        assertThat(calls()).isZero();
        assertThat(timeline(ann)).map(SteppedSale::stateOf).containsExactly("CANCELLED SALE_MOVED");

        at(lastDue);
        assertThat(calls()).isZero();
        at(firstDue.plus(Duration.ofHours(2)));
        assertThat(delivered())
                .singleElement()
                .matches(sent -> sent.data().get("time2").endsWith(" 02:00"));
    }

    @Test
    void aSaleMovedCloseSendsOnlyItsLastStageAndAtOnce() {
        subscribe(ann);
        define("零点秒杀", shop.clock.instant().plusSeconds(120));
        shop.work();
        assertThat(state(ann, 1)).isEqualTo("SKIPPED SCHEDULED_LATE");
        assertThat(state(ann, 2)).isEqualTo("SENT");
        assertThat(calls()).isEqualTo(1);
    }

    @Test
    void cancellingASaleStopsWhatIsQueued() {
        subscribe(ann);
        queueAt(firstDue);
        api.post(path + "/cancel");
        shop.work();
        at(lastDue);
        assertThat(state(ann, 1)).isEqualTo("CANCELLED SALE_CANCELLED");
        assertThat(state(ann, 2)).isEqualTo("CANCELLED SALE_CANCELLED");
        assertThat(calls()).isZero();
    }

    @Test
    void unsubscribingStopsWhatIsQueued() {
        subscribe(ann, bob);
        queueAt(firstDue);
        unsubscribe(ann);
        shop.work();
        assertThat(reached()).containsExactly(bob);
        assertThat(timeline(ann)).map(SteppedSale::stateOf).containsExactly("CANCELLED UNSUBSCRIBED");
    }

    @Test
    void aNewTitleResendsNothingAndShowsInTheNextStage() {
        subscribe(ann);
        at(firstDue);
        define("限时五折", start);
        retry(1);
        at(lastDue);
        assertThat(delivered()).extracting(sent -> sent.data().get("thing1")).containsExactly("零点秒杀", "限时五折");
    }

    @Test
    void subscribingAgainResendsNoStage() {
        subscribe(ann);
        at(firstDue);
        unsubscribe(ann);
        subscribe(ann);
        at(lastDue);
        unsubscribe(ann);
        subscribe(ann);
        retry(1);
        assertThat(calls()).isEqualTo(2);
        assertThat(counts(1)).isEqualTo(Map.of("SENT", 1));
        assertThat(subscription(ann).get("status").asInt()).isEqualTo(2);
    }

    @Test
    void subscribingAgainRevivesALastStageThatWasCancelled() {
        subscribe(ann);
        queueAt(lastDue);
        unsubscribe(ann);
        shop.work();
        assertThat(counts(2)).isEqualTo(Map.of("CANCELLED", 1));

        shop.clock.advance(Duration.ofSeconds(1));
        subscribe(ann);
        shop.work();
        assertThat(reached()).containsExactly(ann);
        assertThat(state(ann, 2)).isEqualTo("SENT");
    }
}
