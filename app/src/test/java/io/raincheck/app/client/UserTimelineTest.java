package io.raincheck.app.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class UserTimelineTest {
    @Test
    void showsEachReminderOnceWhetherOrNotItHasADelivery() {
        JsonNode records = Json.MAPPER.readTree("""
                {"subscriptions": [{"saleId": "s", "subscribedAt": "18:00", "reminders": [
                   {"stage": 1, "dueAt": "19:00", "state": "SENT"}, {"stage": 2, "dueAt": "19:55", "state": "SCHEDULED"}]}],
                 "deliveries": [{"saleId": "s", "stage": 1, "dueAt": "19:00", "occurredAt": "19:01", "state": "SENT"}]}
                """);
        var out = new StringWriter();

        new UserTimeline(time -> time.asString()).print(records, new PrintWriter(out));

        assertThat(out.toString().lines().skip(1))
                .containsExactly(
                        "18:00  subscribed  s",
                        "19:01  reminder 1  s      SENT",
                        "19:55  reminder 2  s      SCHEDULED");
    }
}
