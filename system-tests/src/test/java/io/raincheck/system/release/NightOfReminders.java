package io.raincheck.system.release;

import static io.raincheck.system.harness.Program.PATIENCE;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.raincheck.sandbox.client.ApiClient;
import io.raincheck.sandbox.wechat.Delivery;
import io.raincheck.system.harness.Installation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * Two sales across an upgrade. The release sends the first of one sale's two reminders. Then WeChat's quota runs out, so
 * it leaves the channel paused and the other sale's reminders queued.
 */
final class NightOfReminders {
    private static final List<String> OPENIDS =
            IntStream.range(0, 30).mapToObj(n -> "oUser" + n).toList();
    private static final int QUOTA_SPENT = 45009;

    private static final Duration FIRST_BEFORE = Duration.ofMinutes(61);
    private static final Duration SECOND_BEFORE = Duration.ofMinutes(60).plusSeconds(15);

    /** Long enough for the request that sets the start: a stage that is already due would be skipped. */
    private static final Duration UNTIL_THE_FIRST = Duration.ofSeconds(8);

    private final Installation installation;
    private JsonNode pause;

    NightOfReminders(Installation installation) {
        this.installation = installation;
    }

    void begin() {
        List<Duration> stages = List.of(FIRST_BEFORE, SECOND_BEFORE);
        define("twice", Duration.ofDays(1), stages);
        subscribe("twice");
        define("twice", FIRST_BEFORE.plus(UNTIL_THE_FIRST), stages);
        awaitStates("twice", "DELIVERED", "SCHEDULED");

        installation.wechat().switches().sendError = QUOTA_SPENT;
        define("queued", Duration.ofHours(1), List.of(Duration.ofHours(2)));
        subscribe("queued");
        awaitStates("queued", "QUEUED");
        pause = await().atMost(PATIENCE).until(this::channelPause, found -> !found.isMissingNode());
    }

    void finish() {
        assertThat(channelPause().path("reason")).as("The release's pause").isEqualTo(pause.required("reason"));
        assertThat(channelPause().path("since")).as("The release's pause").isEqualTo(pause.required("since"));

        installation.wechat().switches().sendError = 0;
        awaitStates("twice", "DELIVERED", "DELIVERED");
        awaitStates("queued", "DELIVERED");

        assertThat(api().list("/sales/twice/subscriptions"))
                .allMatch(subscription -> subscription.required("status").asInt() == 2);
        assertThat(installation.wechat().deliveries().stream().collect(groupingBy(Delivery::openid, counting())))
                .containsOnlyKeys(OPENIDS)
                .allSatisfy((openid, messages) -> assertThat(messages).isEqualTo(3));
    }

    private void define(String saleId, Duration startsIn, List<Duration> remindBefore) {
        api().put(
                        "/sales/" + saleId,
                        Map.of(
                                "title", "秒杀",
                                "startsAt", Instant.now().plus(startsIn),
                                "remindBefore",
                                        remindBefore.stream()
                                                .map(Duration::toString)
                                                .toList()));
    }

    private void subscribe(String saleId) {
        api().post("/sales/" + saleId + "/subscriptions", String.join("\n", OPENIDS));
    }

    private void awaitStates(String saleId, String... byStage) {
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(api().list("/sales/" + saleId + "/subscriptions"))
                        .hasSameSizeAs(OPENIDS)
                        .allSatisfy(subscription -> assertThat(
                                        subscription.required("reminders").findValuesAsString("state"))
                                .containsExactly(byStage)));
    }

    private JsonNode channelPause() {
        return api().get("/reminder-channel").at("/pauses/0");
    }

    private ApiClient api() {
        return installation.api();
    }
}
