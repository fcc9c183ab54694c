package io.raincheck.redpacket.round;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.raincheck.contracts.round.Round;
import io.raincheck.platform.Role;
import io.raincheck.platform.outbox.Outbox;
import io.raincheck.redpacket.SteppedRound;
import io.raincheck.sandbox.client.TopicClient;
import io.raincheck.sandbox.servers.TestServers;
import java.time.Duration;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

class RoundHistoryTest extends SteppedRound {
    private final RoundHistory history = SERVICE.bean(RoundHistory.class);

    @Test
    void theNewestRevisionOfARecentlyChangedRoundIsPublishedAgain() throws InterruptedException {
        define(5, "");
        SERVICE.call("POST", path + "/pause", "");
        try (var kafka = new TopicClient(TestServers.shared().kafkaBootstrap());
                var reader = kafka.readFromNow(SERVICE.topics().rounds())) {
            publish();
            history.repeatSince(START);
            publish();

            assertThat(reader.await(3, round -> round.roundId().equals(id), Duration.ofSeconds(30)))
                    .extracting(Round::revision)
                    .containsExactly(1L, 2L, 2L);
        }
    }

    private void publish() throws InterruptedException {
        new RoundChores()
                .roundEventsChore(SERVICE.bean(Outbox.class), SERVICE.topics(), history)
                .pass()
                .run();
    }

    @Test
    void aRevisionThatKafkaDidNotTakeIsPublishedLater() throws InterruptedException {
        define(5, "");
        var failing = SERVICE.bean(Outbox.class)
                .chore(Role.REDPACKET_SERVICE, "round-events", SERVICE.topics().rounds(), limit -> {
                    var taken = new ArrayList<>(history.takeUnpublished(limit));
                    taken.add(0, null);
                    return taken;
                });
        try (var kafka = new TopicClient(TestServers.shared().kafkaBootstrap());
                var reader = kafka.readFromNow(SERVICE.topics().rounds())) {
            assertThatThrownBy(failing.pass()::run).isInstanceOf(NullPointerException.class);
            publish();

            assertThat(reader.await(1, round -> round.roundId().equals(id), Duration.ofSeconds(30)))
                    .hasSize(1);
        }
    }
}
