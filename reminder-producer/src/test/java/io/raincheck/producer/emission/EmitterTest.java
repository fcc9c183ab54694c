package io.raincheck.producer.emission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.raincheck.contracts.Topics;
import io.raincheck.contracts.reminder.ReminderDue;
import io.raincheck.platform.kafka.Offsets;
import io.raincheck.producer.StoredSale;
import io.raincheck.producer.subscription.Subscribing;
import io.raincheck.sandbox.client.TopicClient;
import io.raincheck.sandbox.servers.TestServers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

class EmitterTest extends StoredSale {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Emitter emitter = SERVICE.getBean(Emitter.class);
    private final Topics topics = SERVICE.getBean(Topics.class);

    private long onTopic() {
        return SERVICE.getBean(Offsets.class).ends(topics.reminderDue().name()).values().stream()
                .mapToLong(end -> end)
                .sum();
    }

    private void emitAll() {
        for (boolean more = true; more; ) {
            more = emitter.emitDue();
        }
    }

    @AfterEach
    void retireTheUnanswered() {
        define(path, start.minus(Duration.ofDays(1)));
        CLOCK.advance(Duration.ofHours(1));
        emitAll();
    }

    /** Clears away what earlier tests left due, and returns how many records the topic then holds. */
    private long settle() {
        emitAll();
        return onTopic();
    }

    @Test
    void aProcessWithoutAProducerTellsThatDueRemindersWaitForOne() {
        subscribe(path, 1);
        CLOCK.set(firstDue.minusMillis(1));
        settle();
        CLOCK.set(firstDue.plusSeconds(30));
        assertThat(API.get(path).get("warnings").findValuesAsString("code")).doesNotContain("NO_PRODUCER");

        CLOCK.set(firstDue.plusSeconds(31));
        assertThat(API.get(path).get("warnings").findValuesAsString("code")).contains("NO_PRODUCER");
        Gauge oldest = SERVICE.getBean(MeterRegistry.class)
                .get("raincheck.reminders.oldest.unemitted")
                .gauge();
        await().atMost(PATIENCE).until(() -> oldest.value() == 31);

        emitAll();
        assertThat(API.get(path).get("warnings").findValuesAsString("code")).doesNotContain("NO_PRODUCER");
    }

    @Test
    void twoProducersEmitEachReminderOnceAndNotBeforeItIsDue() {
        subscribe(path, 25_000);
        CLOCK.set(firstDue.minusMillis(1));
        long before = settle();
        assertThat(API.get(path + "/progress").at("/items/0/states/SCHEDULED").asInt())
                .isEqualTo(25_000);

        try (var kafka = new TopicClient(TestServers.shared().kafkaBootstrap());
                var reader = kafka.readFromNow(topics.reminderDue())) {
            CLOCK.set(firstDue);
            var other = CompletableFuture.runAsync(this::emitAll);
            emitAll();
            other.join();

            List<ReminderDue> due = reader.await(25_000, event -> true, PATIENCE);
            assertThat(due.stream().map(ReminderDue::openid).distinct().count()).isEqualTo(25_000);
            assertThat(due)
                    .allMatch(event ->
                            event.dueAt().equals(firstDue) && event.expiresAt().equals(lastDue));
        }
        assertThat(onTopic() - before).isEqualTo(25_000);
        assertThat(API.get(path + "/progress").at("/items/0/states/QUEUED").asInt())
                .isEqualTo(25_000);
    }

    @Test
    void aStageWaitsForASubscriptionThatHasNotCommittedYet() {
        long before = settle();
        JdbcClient jdbc = SERVICE.getBean(JdbcClient.class);
        CompletableFuture<Void> emission = SERVICE.getBean(TransactionTemplate.class)
                .execute(transaction -> {
                    SERVICE.getBean(Subscribing.class).add(saleId, List.of("oJustInTime"));
                    CLOCK.set(firstDue);
                    var started = CompletableFuture.runAsync(this::emitAll);
                    await().pollInSameThread()
                            .atMost(PATIENCE)
                            .until(() -> started.isDone()
                                    || jdbc.sql("SELECT count(*) FROM pg_locks WHERE NOT granted")
                                                    .query(Long.class)
                                                    .single()
                                            > 0);
                    return started;
                });
        emission.join();
        assertThat(onTopic() - before).isEqualTo(1);
    }
}
