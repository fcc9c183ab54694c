package io.raincheck.operations.monitor;

import static io.raincheck.operations.Operations.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.raincheck.contracts.Topics;
import io.raincheck.operations.Operations;
import io.raincheck.platform.kafka.KafkaClients;
import io.raincheck.sandbox.client.ApiClient;
import io.raincheck.sandbox.servers.TestServers;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class TransactionAttentionTest {
    private static final ConditionFactory SOON = await().atMost(Operations.PATIENCE);

    @AutoClose
    private final Operations operations = new Operations(Map.of());

    private final Topics topics = operations.bean(Topics.class);
    private final ApiClient viewer = new ApiClient(URI.create(operations.url()), TestServers.VIEWER_KEY);

    @Test
    void aPublisherThatDiedInATransactionIsNamedUntilItIsRestarted() throws Exception {
        String storefront = topics.prefix() + "storefront-7";
        String bystander = topics.prefix() + "bystander";
        Instant before = Instant.now();
        dieInTransaction(bystander, topics.grabRequests().deadLetters());
        dieInTransaction(storefront, topics.grabRequests().name());
        operations.publish(0, request("r", "ann"));

        var young = new TransactionAttention(operations.bean(Admin.class), topics, Clock.fixed(before, ZoneOffset.UTC));
        assertThat(young.items()).isEmpty();
        assertThat(SOON.until(this::named, items -> !items.isEmpty()))
                .singleElement()
                .satisfies(item -> {
                    assertThat(item.get("detail").asString()).contains(storefront, "10 min");
                    assertThat(item.get("topic").asString())
                            .isEqualTo(topics.grabRequests().name());
                });
        assertThat(operations.keeper().users()).isEmpty();

        start(storefront).close();
        start(bystander).close();
        SOON.until(() -> named().isEmpty() && operations.keeper().users().equals(List.of("ann")));
    }

    private void dieInTransaction(String id, String topic) throws Exception {
        var publisher = start(id);
        publisher.beginTransaction();
        publisher
                .send(new ProducerRecord<>(
                        topic, 0, null, request("r", "uncommitted").getBytes(UTF_8)))
                .get();
        // With no time to abort.
        publisher.close(Duration.ZERO);
    }

    private KafkaProducer<byte[], byte[]> start(String id) {
        var config = operations.bean(KafkaClients.class).producer();
        config.putAll(Map.of("transactional.id", id, "transaction.timeout.ms", 600_000, "max.block.ms", 60_000));
        var publisher = new KafkaProducer<byte[], byte[]>(config);
        publisher.initTransactions();
        return publisher;
    }

    private List<JsonNode> named() {
        return viewer.send("GET", "/attention", "")
                .json()
                .get("items")
                .valueStream()
                .filter(item -> item.get("code").asString().equals("TRANSACTION_OPEN"))
                .toList();
    }
}
