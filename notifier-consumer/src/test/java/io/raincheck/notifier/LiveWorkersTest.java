package io.raincheck.notifier;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.raincheck.contracts.Topics;
import io.raincheck.contracts.reminder.ReminderDue;
import io.raincheck.sandbox.client.ApiClient;
import io.raincheck.sandbox.client.TopicClient;
import io.raincheck.sandbox.servers.TestServers;
import io.raincheck.sandbox.wechat.Delivery;
import io.raincheck.sandbox.wechat.Fault;
import io.raincheck.sandbox.wechat.WeChatStandIn;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Two producers and two notifiers, on their own threads and in real time. */
class LiveWorkersTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static WeChatStandIn wechat;
    private static List<Service> services;
    private static ApiClient api;

    @BeforeAll
    static void start() {
        wechat = WeChatStandIn.start(0);
        var variables = new HashMap<>(wechat.environment());
        // No key hides a second call on this channel: every repeat would reach a phone.
        variables.putAll(Map.of("RAINCHECK_REMINDERS_CHANNEL", "mini-program", "RAINCHECK_REMINDERS_TIMEOUT", "60s"));
        var servers = TestServers.shared().freshSettings();
        services =
                List.of(Service.start(servers, variables, beans -> {}), Service.start(servers, variables, beans -> {}));
        api = services.get(0).api();
    }

    @AfterAll
    static void stop() {
        // First, or the services would wait for the slow reply.
        wechat.close();
        services.forEach(Service::close);
    }

    private static List<String> openSale(String id, int subscribers) {
        Instant startsAt = Clock.systemUTC().instant().plus(Duration.ofMinutes(30));
        api.put("/sales/" + id, Map.of("title", "秒杀", "startsAt", startsAt, "remindBefore", List.of("PT1H")));
        return subscribe(id, "o" + id, subscribers);
    }

    private static List<String> subscribe(String saleId, String prefix, int count) {
        List<String> openids =
                IntStream.range(0, count).mapToObj(n -> prefix + n).toList();
        api.post(
                "/sales/" + saleId + "/subscriptions",
                String.join("\n", openids).getBytes(UTF_8));
        return openids;
    }

    private static void awaitSent(String saleId, int count) {
        await().atMost(PATIENCE)
                .until(() -> api.get("/sales/" + saleId + "/progress")
                                .at("/items/0/states/SENT")
                                .asInt(0)
                        == count);
    }

    @Test
    void aDuplicatedDueTopicSendsNothingTwice() {
        var due = services.get(0).bean(Topics.class).reminderDue();
        try (var kafka = new TopicClient(TestServers.shared().kafkaBootstrap());
                var reader = kafka.readFromNow(due)) {
            List<String> crowd = openSale("twice", 500);
            List<ReminderDue> events = reader.await(crowd.size(), event -> true, PATIENCE);
            Runnable duplicate = () -> {
                for (int partition = 0; partition < kafka.partitions(due); partition++) {
                    for (ReminderDue event : events) {
                        kafka.publish(new ProducerRecord<>(due.name(), partition, null, due.write(event)));
                    }
                }
                kafka.flush();
            };
            duplicate.run();
            awaitSent("twice", crowd.size());
            duplicate.run();
            // These follow the duplicates in every partition, and in the queue.
            subscribe("twice", "oLast", 50);
            awaitSent("twice", crowd.size() + 50);

            assertThat(wechat.deliveries())
                    .extracting(Delivery::openid)
                    .containsAll(crowd)
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void oneSlowRecipientHoldsUpNobody() {
        wechat.switches().slowReply = Duration.ofSeconds(55);
        wechat.switches().next(Fault.SLOW_REPLY);
        openSale("slow", 100);
        awaitSent("slow", 99);
        assertThat(api.get("/sales/slow/progress").at("/items/0/states/QUEUED").asInt())
                .isEqualTo(1);
    }
}
