package io.raincheck.ledger.stats;

import static io.raincheck.ledger.Shop.ADMIN;
import static io.raincheck.ledger.Shop.KAFKA;
import static io.raincheck.ledger.Shop.TOPICS;
import static io.raincheck.ledger.Shop.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.ledger.Shop;
import io.raincheck.platform.attention.AttentionItem;
import io.raincheck.platform.kafka.Offsets;
import io.raincheck.sandbox.client.TopicClient;
import io.raincheck.sandbox.servers.TestServers;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** Operators change the topics and the number of tasks while a round runs. */
class LayoutsTest {
    private final Layouts layouts = Shop.bean(Layouts.class);
    private final Admin admin = Shop.bean(Admin.class);

    @Test
    void partitionsAddedInMidRoundAreCountedAlsoAfterARestart() throws Exception {
        String id = Shop.openRound();
        Shop.grab(id, 20);
        eventually().until(() -> Shop.stats(id).requests() == 40);

        grow(TOPICS.grabRequests().name(), 8);
        grow(TOPICS.grabResults().name(), 8);
        Shop.bean(StatsStreams.class).stop();
        // A new client knows the new partitions at once. Half of the users' copies move to them.
        try (var upstream = new TopicClient(TestServers.shared().kafkaBootstrap())) {
            for (int user = 0; user < 40; user++) {
                upstream.publish(TOPICS.grabRequests(), new GrabRequest(id, "u" + user, "a"));
                upstream.publish(TOPICS.grabRequests(), new GrabRequest(id, "u" + user, "b"));
            }
            Instant now = Instant.now();
            var onlyThere = new GrabResult(id, "last", "a", Outcome.LIMITED, false, null, now, now);
            upstream.publish(new ProducerRecord<>(
                    TOPICS.grabResults().name(), 7, null, TOPICS.grabResults().write(onlyThere)));
            upstream.flush();
        }
        eventually().until(() -> Shop.stats(id), stats -> stats.requests() == 80 && stats.limited() == 1);

        assertCountedOnce(id, 40);
    }

    @Test
    void streamsThatKeepsFailingIsReportedAndAnotherNumberOfTasksLosesNoCount() throws Exception {
        var health = Shop.bean(StatsHealth.class);
        var attention = Shop.bean(StatsHealth.Attention.class);
        String id = Shop.openRound();
        Shop.grab(id, 20);
        eventually().until(() -> Shop.stats(id).requests() == 40);
        assertThat(Shop.health()).isEqualTo(200);
        assertThat(health.run()).isEmpty();
        assertThat(attention.items()).isEmpty();

        Layouts.Layout broken = layouts.current();
        grow(broken.byUser(), broken.tasks() + 1);
        Shop.bean(StatsStreams.class).stop();
        for (int user = 20; user < 30; user++) {
            KAFKA.publish(TOPICS.grabRequests(), new GrabRequest(id, "u" + user, "a"));
            KAFKA.publish(TOPICS.grabRequests(), new GrabRequest(id, "u" + user, "b"));
        }
        KAFKA.flush();
        eventually().until(() -> Shop.health() == 503 && !health.run().isEmpty());
        assertThat(health.run().get(0).problem()).contains("keeps restarting", "partitions");
        assertThat(attention.items()).extracting(AttentionItem::code).containsExactly("STATS_FAILING");

        // So the first 20 users are only in the journal, and the next 10 only in the tasks' input.
        Shop.awaitConsumed(
                TOPICS.grabRequests().name() + ".redpacket-service",
                TOPICS.grabRequests().name());
        Shop.awaitConsumed(
                TOPICS.grabResults().name() + ".grab-ledger",
                TOPICS.grabResults().name());
        layouts.purge(broken);
        layouts.use(3);
        KAFKA.publish(TOPICS.grabRequests(), new GrabRequest(id, "u0", "a"));
        KAFKA.flush();

        assertCountedOnce(id, 30);
        assertThat(admin.listTopics().names().get()).noneMatch(topic -> topic.startsWith(broken.name()));
        assertThat(Shop.bean(Offsets.class).ends(layouts.current().journal())).hasSize(3);
        eventually().until(() -> Shop.health() == 200);
    }

    private static void assertCountedOnce(String id, long users) {
        RoundStats stats = Shop.finish(id);
        assertThat(List.of(stats.requests(), stats.participants())).containsExactly(2 * users, users);
        eventually()
                .until(() -> ADMIN.list("/rounds/" + id + "/stats/timeline").stream()
                                .mapToLong(row -> row.get("requests").asLong())
                                .sum()
                        == 2 * users);
    }

    private void grow(String topic, int partitions) throws Exception {
        admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(partitions)))
                .all()
                .get();
    }
}
