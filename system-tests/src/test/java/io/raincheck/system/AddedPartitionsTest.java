package io.raincheck.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.raincheck.contracts.Topic;
import io.raincheck.contracts.Topics;
import io.raincheck.contracts.client.GrabClient;
import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.sandbox.client.TopicClient;
import io.raincheck.system.harness.Installation;
import io.raincheck.system.harness.Program;
import io.raincheck.system.harness.Rains;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** An operator grows the grab topics from 4 to 8 partitions in mid-round, and restarts nothing. */
class AddedPartitionsTest {
    private static final String ROUND = "growing";
    private static final int BEFORE = 4;
    private static final int AFTER = 8;

    /** A few seconds, and room for a busy machine. By Kafka's defaults it would take up to five minutes. */
    private static final Duration SOON = Duration.ofSeconds(15);

    @AutoClose
    private final Installation shop = new Installation(Map.of());

    private final Topics topics = shop.topics();
    private final String bootstrap = shop.environment().get("RAINCHECK_KAFKA_BOOTSTRAP");
    private int users;

    @Test
    @Tag("long")
    void everyRequestIsAnsweredSettledAndAudited() throws Exception {
        shop.serve("all");
        Rains.open(shop.api(), ROUND, 5_000);
        Rains.grab(shop.api(), ROUND, newRequest().userId(), "q");
        try (var client = client()) {
            grabBothWays(client);

            grow();
            List<GrabRequest> early = IntStream.range(BEFORE, AFTER)
                    .mapToObj(each -> newRequest())
                    .toList();
            publishOnNewPartitions(topics.grabRequests(), early);

            await().atMost(SOON.multipliedBy(2)).pollInSameThread().until(() -> {
                grabBothWays(client);
                return everyPartitionHasResults();
            });
            try (var upstream = new TopicClient(bootstrap);
                    var results = upstream.readFromStart(topics.grabResults())) {
                assertThat(results.await(early.size(), result -> early.contains(result.request()), SOON))
                        .extracting(GrabResult::request)
                        .containsAll(early);
            }
        }

        publishOnNewPartitions(topics.grabRequests(), List.of(newRequest(), newRequest()));
        shop.api().post("/rounds/" + ROUND + "/close");
        await().atMost(SOON.multipliedBy(2)).until(() -> round().has("settlement"));
        assertThat(round().at("/settlement/won").asInt()).isEqualTo(users);
        await().atMost(Program.PATIENCE).until(() -> shop.wallet().paymentCount() == users);
        assertThat(shop.run("audit", "--round", ROUND).awaitExit(0)).contains("The books balance.");
    }

    @Test
    void aWaitingClientReadsANewPartitionFromItsStart() throws Exception {
        try (var admin = shop.kafka().admin()) {
            admin.createTopics(List.of(
                            new NewTopic(topics.grabRequests().name(), BEFORE, (short) 1),
                            new NewTopic(topics.grabResults().name(), BEFORE, (short) 1)))
                    .all()
                    .get();
        }
        try (var client = client();
                var requests = shop.kafka().readFromStart(topics.grabRequests())) {
            GrabRequest request = newRequest();
            var answer = client.grab(request, Program.PATIENCE);
            requests.await(1, request::equals, Program.PATIENCE);

            grow();
            Instant now = Instant.parse("2026-11-11T12:00:00Z");
            var result = new GrabResult(ROUND, request.userId(), "q", Outcome.MISSED, false, null, now, now);
            publishOnNewPartitions(topics.grabResults(), List.of(result));

            assertThat(answer).succeedsWithin(SOON).isEqualTo(result);
        }
    }

    private JsonNode round() {
        return shop.api().send("GET", "/rounds/" + ROUND, "").json();
    }

    private GrabClient client() {
        return new GrabClient(Map.of("bootstrap.servers", bootstrap), topics, 100);
    }

    private GrabRequest newRequest() {
        return new GrabRequest(ROUND, "u" + users++, "q");
    }

    private void grabBothWays(GrabClient client) {
        var answer = client.grab(newRequest(), SOON);
        String userId = newRequest().userId();
        await().atMost(SOON)
                .pollDelay(Duration.ZERO)
                .untilAsserted(() -> assertThat(
                                Rains.grab(shop.api(), ROUND, userId, "q").outcome())
                        .isEqualTo(Outcome.WON));
        assertThat(answer.join().outcome()).isEqualTo(Outcome.WON);
    }

    private void grow() throws Exception {
        try (var admin = shop.kafka().admin()) {
            admin.createPartitions(Map.of(
                            topics.grabRequests().name(), NewPartitions.increaseTo(AFTER),
                            topics.grabResults().name(), NewPartitions.increaseTo(AFTER)))
                    .all()
                    .get();
        }
    }

    /** A publisher that has just started knows of the new partitions before any consumer does. */
    private <V> void publishOnNewPartitions(Topic<V> topic, List<V> values) {
        try (var publisher = new TopicClient(bootstrap)) {
            int partition = BEFORE;
            for (V value : values) {
                publisher.publish(new ProducerRecord<>(
                        topic.name(), partition++, topic.key(value).getBytes(UTF_8), topic.write(value)));
            }
            publisher.flush();
        }
    }

    private boolean everyPartitionHasResults() {
        try (var consumer = shop.kafka().consumer()) {
            return !consumer.endOffsets(IntStream.range(0, AFTER)
                            .mapToObj(partition ->
                                    new TopicPartition(topics.grabResults().name(), partition))
                            .toList())
                    .containsValue(0L);
        }
    }
}
