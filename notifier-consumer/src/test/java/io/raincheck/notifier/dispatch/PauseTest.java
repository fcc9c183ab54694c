package io.raincheck.notifier.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.raincheck.notifier.SteppedSale;
import io.raincheck.platform.check.Check;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.web.client.RestClient;
import tools.jackson.databind.JsonNode;

/** Faults that hit everyone. */
class PauseTest extends SteppedSale {
    private JsonNode channel() {
        return api.get("/reminder-channel");
    }

    private double gauge(String name) {
        shop.run("watch-pauses");
        shop.run("measure-reminders");
        return shop.service
                .bean(MeterRegistry.class)
                .get("raincheck.reminders." + name)
                .gauge()
                .value();
    }

    private JsonNode health() {
        shop.run("watch-pauses");
        return RestClient.create()
                .get()
                .uri(shop.service.url().resolve("/actuator/health"))
                .retrieve()
                .body(JsonNode.class);
    }

    private List<Check.Finding> findings() {
        return shop.service.context().getBean("channelCheck", Check.class).run();
    }

    @ParameterizedTest
    @CsvSource({
        "40037, BAD_TEMPLATE",
        "45009, DAILY_QUOTA",
        "48001, ACCOUNT_NOT_ALLOWED",
        "-1, WECHAT_BUSY",
        "50002, WECHAT_50002"
    })
    void theChannelPausesProbesAndResumesWithItsAudienceWhole(int errcode, String reason) {
        String[] crowd = subscribeCrowd(30);
        switches.sendError = errcode;
        at(firstDue);
        assertThat(channel().get("state").asString()).isEqualTo("PAUSED");
        assertThat(channel().at("/pauses/0/reason").asString()).isEqualTo(reason);

        long callsAtPause = calls();
        retry(1);
        after(Duration.ofMillis(1));
        assertThat(calls()).isEqualTo(callsAtPause + 1);
        assertThat(counts(1)).isEqualTo(Map.of("QUEUED", crowd.length));

        switches.sendError = 0;
        retry(2);
        assertThat(channel().get("state").asString()).isEqualTo("READY");
        assertThat(reached()).containsExactlyInAnyOrder(crowd);
    }

    @Test
    void aPauseShowsInHealthMetricsAndTheDoctorsFindings() {
        subscribeCrowd(8);
        switches.dailyQuota = 3;
        at(firstDue);
        retry(1);

        assertThat(health().get("status").asString()).isEqualTo("UP");
        assertThat(health().at("/components/reminders/status").asString()).isEqualTo("PAUSED");
        assertThat(gauge("paused")).isEqualTo(1);
        assertThat(gauge("waiting")).isEqualTo(5);
        assertThat(gauge("oldest.waiting.seconds")).isEqualTo(31);
        assertThat(channel().get("callsToday").asInt()).isEqualTo(3);
        assertThat(findings())
                .singleElement()
                .matches(finding -> finding.problem().contains("DAILY_QUOTA"));

        at(start);
        assertThat(counts(1)).isEqualTo(Map.of("SENT", 3, "EXPIRED", 5));
        assertThat(api.get(path + "/progress").at("/items/0/reasons/0/reason").asString())
                .isEqualTo("DAILY_QUOTA");
        retry(1);
        assertThat(health().at("/components/reminders/status").asString()).isEqualTo("UP");
        assertThat(findings()).isEmpty();
    }

    @Test
    void withoutATokenNoAttemptIsSpent() {
        subscribe(ann);
        switches.tokenError = 40164;
        at(firstDue);
        retry(1);
        assertThat(channel().at("/pauses/0/reason").asString()).isEqualTo("IP_NOT_ALLOWED");
        assertThat(findings().get(0).remedy()).contains("allow-list");
        assertThat(calls()).isZero();

        switches.tokenError = 0;
        retry(1);
        assertThat(reached()).containsExactly(ann);
    }

    @Test
    void aRefusedMessagePausesOnlyItsSaleUntilItIsReworded() {
        switches.marketingWords = List.of("秒杀");
        String[] crowd = subscribeCrowd(5);
        String other = user(9);
        api.put(path + "b", Map.of("title", "新品上架", "startsAt", start.plusSeconds(10)));
        api.put(path + "b/subscriptions/" + other, "");

        at(firstDue);
        retry(1);
        assertThat(reached()).containsExactly(other);
        assertThat(channel().get("state").asString()).isEqualTo("READY");
        assertThat(channel().at("/pauses/0/saleId").asString()).isEqualTo(saleId);

        define("预约提醒", start);
        retry(2);
        assertThat(counts(1)).isEqualTo(Map.of("SENT", crowd.length));
    }
}
