package io.raincheck.redpacket.grab;

import static io.raincheck.contracts.grab.Outcome.WON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.raincheck.contracts.Topic;
import io.raincheck.contracts.Topics;
import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.RoundState;
import io.raincheck.platform.kafka.KafkaClients;
import io.raincheck.platform.kafka.Publisher;
import io.raincheck.redpacket.Service;
import io.raincheck.sandbox.servers.TestServers;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.UnifiedJedis;

/** Two workers, each with its own connections and chores, on the real topics. */
class LiveWorkersTest {
    private static Service first;
    private static Service second;
    private static Topics topics;

    @BeforeAll
    static void start() {
        Awaitility.setDefaultTimeout(Duration.ofSeconds(90));
        Map<String, String> servers = TestServers.shared().freshSettings();
        String[] settings = {"raincheck.grabs.threads=1", "raincheck.grabs.clock-skew=0s"};
        first = new Service(servers, Clock.systemUTC(), settings);
        second = new Service(servers, Clock.systemUTC(), settings);
        topics = first.topics();
        String group = first.bean(GrabHandler.class).group();
        await().until(() ->
                first.bean(Admin.class).describeConsumerGroups(List.of(group)).all().get().get(group).members().stream()
                                .filter(member ->
                                        !member.assignment().topicPartitions().isEmpty())
                                .count()
                        == 2);
    }

    @AfterAll
    static void stop() {
        second.close();
        first.close();
    }

    private static void define(String id, int packets, int cap) {
        assertThat(first.call("PUT", "/rounds/" + id, """
                {"startsAt": "2020-01-01 00:00", "endsAt": "2999-01-01 00:00", "maxWinsPerUser": %d,
                 "prizes": [{"id": "coins", "kind": "COIN", "count": %d, "each": 10}]}
                """.formatted(cap, packets))
                        .status())
                .isEqualTo(201);
    }

    private static ProducerRecord<byte[], byte[]> record(int partition, GrabRequest request) {
        return new ProducerRecord<>(
                topics.grabRequests().name(),
                partition,
                null,
                topics.grabRequests().write(request));
    }

    private static List<ConsumerRecord<byte[], byte[]>> read(
            String topic, Predicate<ConsumerRecord<byte[], byte[]>> wanted, int count) {
        var found = new ArrayList<ConsumerRecord<byte[], byte[]>>();
        try (var consumer =
                new KafkaConsumer<byte[], byte[]>(first.bean(KafkaClients.class).consumer())) {
            consumer.assign(consumer.partitionsFor(topic).stream()
                    .map(info -> new TopicPartition(topic, info.partition()))
                    .toList());
            await().pollInSameThread().pollInterval(Duration.ofMillis(1)).until(() -> {
                consumer.poll(Duration.ofMillis(50)).forEach(record -> {
                    if (wanted.test(record)) {
                        found.add(record);
                    }
                });
                return found.size() >= count;
            });
        }
        return found;
    }

    private static <V> List<V> read(Topic<V> topic, Predicate<V> wanted, int count) {
        return read(topic.name(), record -> wanted.test(topic.read(record.value())), count).stream()
                .map(record -> topic.read(record.value()))
                .toList();
    }

    private static List<GrabResult> results(String roundId, int count) {
        return read(topics.grabResults(), result -> result.roundId().equals(roundId), count);
    }

    @Test
    void oneUserOnAllPartitionsWinsExactlyTheCap() {
        define("greedy", 100, 3);
        first.bean(Publisher.class)
                .publish(IntStream.range(0, 200)
                        .mapToObj(i -> record(i % 4, new GrabRequest("greedy", "u", "q" + i)))
                        .toList());
        assertThat(results("greedy", 200))
                .filteredOn(result -> result.outcome() == WON)
                .hasSize(3);
        assertThat(second.get("/rounds/greedy/wins").get("items")).hasSize(3);
    }

    @Test
    void aFlushMidRoundLosesNoAnnouncedWinAndGivesNoPacketTwice() {
        define("wiped", 9000, 1);
        for (int wave = 0; wave < 3; wave++) {
            first.bean(Publisher.class)
                    .publish(
                            topics.grabRequests(),
                            IntStream.range(wave * 4000, (wave + 1) * 4000)
                                    .mapToObj(i -> new GrabRequest("wiped", "u" + i, "q"))
                                    .toList());
            results("wiped", wave * 4000 + 1);
            first.bean(UnifiedJedis.class).flushAll();
        }
        first.call("POST", "/rounds/wiped/close", "");
        read(topics.rounds(), round -> round.roundId().equals("wiped") && round.state() == RoundState.SETTLED, 1);

        List<String> announced = results("wiped", 12_000).stream()
                .filter(result -> result.outcome() == WON)
                .map(result -> result.packet().number() + " " + result.userId())
                .distinct()
                .sorted()
                .toList();
        List<String> ledger = second.get("/rounds/wiped/wins?limit=10000")
                .get("items")
                .valueStream()
                .map(win -> win.at("/packet/number").asInt() + " "
                        + win.get("userId").asString())
                .sorted()
                .toList();
        assertThat(announced).hasSize(9000).isEqualTo(ledger);
    }

    @Test
    void aBadRecordBecomesADeadLetterAndItsNeighboursAreAnswered() {
        define("mixed", 5, 1);
        byte[] garbage = {(byte) 0xff, 0, 1};
        first.bean(Publisher.class)
                .publish(List.of(
                        record(0, new GrabRequest("mixed", "before", "q")),
                        new ProducerRecord<>(topics.grabRequests().name(), 0, "key".getBytes(UTF_8), garbage),
                        new ProducerRecord<>(topics.grabRequests().name(), 0, null, new byte[3_000_000]),
                        record(0, new GrabRequest("mixed", "after", "q"))));
        assertThat(results("mixed", 2)).extracting(GrabResult::outcome).containsOnly(WON);

        var dead = read(topics.grabRequests().deadLetters(), record -> true, 2);
        assertThat(dead.get(0).value()).isEqualTo(garbage);
        assertThat(dead.get(0).key()).asString().isEqualTo("key");
        assertThat(dead.get(0)
                        .headers()
                        .lastHeader("kafka_dlt-exception-message")
                        .value())
                .asString()
                .startsWith("not valid JSON");
        assertThat(dead.get(1).value()).hasSize(3_000_000);
    }

    @Test
    void anHttpGrabGoesThroughTheTopics() {
        define("http", 5, 1);
        var won = await().until(
                        () -> second.call(
                                TestServers.UPSTREAM_KEY,
                                "POST",
                                "/rounds/http/grabs",
                                "{\"userId\": 42, \"requestId\": \"请求\"}"),
                        reply -> reply.status() == 200)
                .json();
        assertThat(won.at("/packet/amount").asLong()).isEqualTo(10);
        assertThat(results("http", 1).get(0).request()).isEqualTo(new GrabRequest("http", "42", "请求"));
        assertThat(second.call("POST", "/rounds/http/grabs", "{\"userId\": \"u\"}")
                        .json()
                        .get("field")
                        .asString())
                .isEqualTo("requestId");
    }

    @Test
    void aTransactionalPublisherNeitherHoldsUpSettlementNorWinsWithWhatItAborted() throws Exception {
        define("transactional", 5, 1);
        var config = first.bean(KafkaClients.class).producer();
        config.putAll(Map.of("transactional.id", topics.prefix() + "upstream", "max.block.ms", 60_000));
        try (var producer = new KafkaProducer<byte[], byte[]>(config)) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(record(1, new GrabRequest("transactional", "committed", "q")))
                    .get();
            producer.commitTransaction();
            producer.beginTransaction();
            producer.send(record(2, new GrabRequest("transactional", "aborted", "q")))
                    .get();
            producer.abortTransaction();
        }
        first.call("POST", "/rounds/transactional/close", "");
        Round settled = read(
                        topics.rounds(),
                        round -> round.roundId().equals("transactional") && round.settlement() != null,
                        1)
                .get(0);
        assertThat(settled.settlement().won()).isOne();
        assertThat(settled.settlement().resultsEndOffsets()).hasSize(4);
    }
}
