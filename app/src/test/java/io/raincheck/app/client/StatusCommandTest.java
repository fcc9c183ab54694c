package io.raincheck.app.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.Json;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class StatusCommandTest {
    @Test
    void errorsAndUnreadablePartsNeedAttentionAndWarningsDoNot() {
        Supplier<JsonNode> away = () -> {
            throw ClientFailure.ofStatus(503, "Kafka is not answering");
        };
        JsonNode items = Json.MAPPER.readTree("""
                [{"code": "PAYOUTS_REJECTED", "severity": "ERROR", "detail": "Rejected", "roundId": "r", "title": "雨"},
                 {"code": "QUOTA_NEARLY_USED", "severity": "WARNING", "detail": "Nearly"}]
                """);

        JsonNode all = StatusCommand.gather(Map.of("backlog", away, "attentionItems", () -> items));

        assertThat(all.path("attention").valueStream().map(JsonNode::asString))
                .containsExactly(
                        "Cannot read backlog: Kafka is not answering",
                        "r (雨): Rejected. See: raincheck payout list --state REJECTED");
    }
}
