package io.raincheck.redpacket.round;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.round.Round;
import io.raincheck.redpacket.SteppedRound;
import io.raincheck.sandbox.client.TopicClient;
import io.raincheck.sandbox.servers.TestServers;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RoundHistoryTest extends SteppedRound {
    private final RoundHistory history = SERVICE.bean(RoundHistory.class);

    @Test
    void theNewestRevisionOfARecentlyChangedRoundIsPublishedAgain() {
        define(5, "");
        SERVICE.call("POST", path + "/pause", "");
        try (var kafka = new TopicClient(TestServers.shared().kafkaBootstrap());
                var reader = kafka.readFromNow(SERVICE.topics().rounds())) {
            history.publish();
            history.repeatSince(START);
            history.publish();

            assertThat(reader.await(3, round -> round.roundId().equals(id), Duration.ofSeconds(30)))
                    .extracting(Round::revision)
                    .containsExactly(1L, 2L, 2L);
        }
    }
}
