package io.raincheck.notifier.staff;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.notifier.SteppedSale;
import io.raincheck.sandbox.client.ApiClient;
import io.raincheck.sandbox.servers.TestServers;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class StaffTest extends SteppedSale {
    @Test
    void aTestSendDeliversWhatSavingTheSaleShowedAndIsNoReminder() {
        JsonNode shown = define("🎉 一年一度的双十一零点秒杀活动马上就要开始啦，快来抢购", start).get("message");
        subscribe(ann);

        JsonNode result = api.post(path + "/test-send", Map.of("openid", ann));

        assertThat(result.get("state").asString()).isEqualTo("SENT");
        assertThat(result.get("message")).isEqualTo(shown);
        assertThat(delivered().get(0).data()).containsEntry("thing1", "一年一度的双十一零点秒杀活动马上就要开…");
        at(firstDue);
        assertThat(reached()).containsExactly(ann, ann);
    }

    @Test
    void aTestSendThatFailsGivesWeChatsCode() {
        switches.refuse(ann, 43004);
        JsonNode result = api.post(path + "/test-send", Map.of("openid", ann));
        assertThat(stateOf(result)).isEqualTo("FAILED NOT_A_FOLLOWER");
        assertThat(result.get("code").asInt()).isEqualTo(43004);
    }

    @Test
    void aUsersTimelineComesInPagesLatestFirst() {
        subscribe(ann);
        at(firstDue);
        at(lastDue);
        String route = "/users/" + ann + "/deliveries?limit=1";
        JsonNode first = api.get(route);
        JsonNode second = api.get(route + "&after=" + first.get("next").asString());
        assertThat(first.at("/items/0/stage").asInt()).isEqualTo(2);
        assertThat(second.at("/items/0/messageId").asString())
                .isEqualTo(Long.toString(delivered().get(0).msgid()));
        assertThat(second.hasNonNull("next")).isFalse();
    }

    @Test
    void aViewerSeesTheChannelAndNoUser() {
        var viewer = new ApiClient(api.url(), TestServers.VIEWER_KEY);
        assertThat(viewer.get("/reminder-channel").get("dailyQuota").asInt()).isEqualTo(100_000);
        assertThat(viewer.send("GET", "/users/" + ann + "/deliveries", "").status())
                .isEqualTo(403);
        assertThat(viewer.send("POST", path + "/test-send", Map.of("openid", ann))
                        .status())
                .isEqualTo(403);
    }
}
