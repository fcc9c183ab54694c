package io.raincheck.app.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class StatusCommandTest {
    private static final Instant NOW = Instant.parse("2026-11-11T12:00:00Z");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            reminderChannel | {"state": "NOT_CONFIGURED", "waiting": 1} | the channel is NOT_CONFIGURED
            reminderChannel | {"state": "READY", "waitingSince": "2026-11-11T11:56:00Z"} | waited 4 minutes
            sales | [{"saleId": "s", "warnings": [{"code": "NO_PRODUCER", "message": "Due"}]}] | Sale s: Due
            wallet | {"state": "RUNNING", "oldestWonAt": "2026-11-11T11:55:00Z"} | waited 5 minutes
            wallet | {"state": "NO_WORKER", "waiting": 0} | No grab-ledger runs
            """)
    void workThatIsHeldUpNeedsAttention(String part, String answer, String line) {
        assertThat(attention(Map.of(part, json(answer))))
                .singleElement()
                .asString()
                .contains(line);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            reminderChannel | {"state": "NOT_CONFIGURED", "waiting": 0}
            reminderChannel | {"state": "READY", "waiting": 9, "waitingSince": "2026-11-11T11:56:01Z"}
            wallet | {"state": "RUNNING", "waiting": 9, "oldestWonAt": "2026-11-11T11:55:01Z"}
            wallet | {"state": "NOT_CONFIGURED", "waiting": 0}
            """)
    void anUnusedSenderOrAShortWaitDoesNot(String part, String answer) {
        assertThat(attention(Map.of(part, json(answer)))).isEmpty();
    }

    @Test
    void aPartThatCannotBeReadHidesNoOther() {
        Supplier<JsonNode> away = () -> {
            throw ClientFailure.ofStatus(503, "Kafka has not answered in time");
        };

        assertThat(attention(Map.of("backlog", away, "wallet", json("{\"state\": \"RUNNING\", \"rejected\": 1}"))))
                .containsExactly(
                        "Cannot read backlog: Kafka has not answered in time",
                        "The wallet rejected payouts. See: raincheck payout list --state REJECTED");
    }

    private static Supplier<JsonNode> json(String text) {
        return () -> Json.MAPPER.readTree(text);
    }

    private static List<String> attention(Map<String, Supplier<JsonNode>> parts) {
        return StatusCommand.gather(parts, NOW)
                .path("attention")
                .valueStream()
                .map(line -> line.asString())
                .toList();
    }
}
