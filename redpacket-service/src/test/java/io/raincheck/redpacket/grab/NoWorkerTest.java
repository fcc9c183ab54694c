package io.raincheck.redpacket.grab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.raincheck.contracts.InvalidValueException;
import io.raincheck.contracts.Topics;
import io.raincheck.platform.Roles;
import io.raincheck.platform.SettingException;
import io.raincheck.platform.kafka.Offsets;
import io.raincheck.redpacket.Service.Reply;
import io.raincheck.redpacket.SteppedRound;
import io.raincheck.redpacket.settlement.Settler;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class NoWorkerTest extends SteppedRound {
    private final Admin admin = SERVICE.bean(Admin.class);

    private Reply post(int user) {
        return SERVICE.call("POST", path + "/grabs", "{\"userId\": " + user + ", \"requestId\": \"q\"}");
    }

    /** Moves the group's offsets as a worker would, so that other tests' rounds can settle. */
    @AfterEach
    void passAllRequests() throws Exception {
        String topic = SERVICE.topics().grabRequests().name();
        admin.alterConsumerGroupOffsets(
                        SERVICE.bean(GrabHandler.class).group(),
                        SERVICE.bean(Offsets.class).ends(topic).entrySet().stream()
                                .collect(Collectors.toMap(
                                        end -> new TopicPartition(topic, end.getKey()),
                                        end -> new OffsetAndMetadata(end.getValue()))))
                .all()
                .get();
    }

    @Test
    void aLateResultIsA202AndSettlementWaitsForIt() throws Exception {
        define(5, "");
        Reply late = await().until(() -> post(0), reply -> reply.status() == 202);
        assertThat(late.json().get("userId").asString()).isEqualTo("0");
        assertThat(late.raw().headers().firstValue("Content-Type")).contains("application/json");
        SERVICE.call("POST", path + "/close", "");
        CLOCK.set(END);
        SERVICE.bean(Settler.class).settleDue();
        assertThat(stored().finished()).isFalse();

        passAllRequests();
        SERVICE.bean(Settler.class).settleDue();
        assertThat(stored().finished()).isTrue();
    }

    @Test
    void grabsPastTheLimitAreRefusedWithoutWaiting() {
        var replies = IntStream.range(0, 3)
                .mapToObj(user -> CompletableFuture.supplyAsync(() -> post(user), work -> new Thread(work).start()))
                .toList();
        var quickest = (Reply) CompletableFuture.anyOf(replies.toArray(CompletableFuture[]::new))
                .join();
        assertThat(quickest.status()).isEqualTo(503);
        assertThat(quickest.json().get("detail").asString()).contains("2 grabs are waiting");
        assertThat(quickest.raw().headers().firstValue("Retry-After")).contains("1");
        replies.forEach(CompletableFuture::join);
    }

    @Test
    void aRequestThatKeptItsPublishersTimeIsInvalid() {
        var topic = SERVICE.topics().grabRequests();
        var record = new ConsumerRecord<>(
                topic.name(), 0, 0, new byte[0], topic.write(request("u", "q").value()));
        assertThatThrownBy(() -> SERVICE.bean(GrabHandler.class).read(record))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageContaining("LogAppendTime");
    }

    @Test
    void noWorkerStartsOnATopicThatKeepsThePublishersTimes() throws Exception {
        var topics = Topics.withPrefix(SERVICE.topics().prefix() + "create-time.");
        admin.createTopics(List.of(new NewTopic(topics.grabRequests().name(), 1, (short) 1)))
                .all()
                .get();
        assertThatThrownBy(new AppendTimeRule(admin, topics, Roles.named(List.of("all")))::afterPropertiesSet)
                .isInstanceOf(SettingException.class)
                .hasMessageContaining("LogAppendTime");
    }
}
