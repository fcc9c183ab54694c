package io.raincheck.app.client;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.raincheck.contracts.Json;
import org.junit.jupiter.api.Test;

class RoundEndTest {
    private final RoundEnd end = new RoundEnd(route -> switch (route) {
        case "/whoami" ->
            Json.MAPPER.createObjectNode().put("zone", "Asia/Shanghai").put("now", "2026-11-11T12:00:00Z");
        case "/rounds/over" -> Json.MAPPER.createObjectNode().put("endsAt", "2026-11-11T11:00:00Z");
        default -> throw ClientFailure.ofStatus(404, "There is no such round");
    });

    @Test
    void aNewRoundMustEndAfterNowInTheShopsZone() {
        assertThatCode(() -> check("new", "2026-11-11 20:01")).doesNotThrowAnyException();
        assertThatThrownBy(() -> check("new", "2026-11-11 20:00"))
                .hasMessage("endsAt is in the past")
                .hasFieldOrPropertyWithValue("exitCode", ClientFailure.BAD_INPUT);
    }

    @Test
    void aRoundThatHasRunMayBeAppliedAgainWithTheSameEnd() {
        assertThatCode(() -> check("over", "2026-11-11 19:00")).doesNotThrowAnyException();
        assertThatThrownBy(() -> check("over", "2026-11-11 19:30")).hasMessage("endsAt is in the past");
    }

    private void check(String id, String endsAt) {
        end.check(new Definition(id, Json.MAPPER.createObjectNode().put("endsAt", endsAt), "rain.yaml"));
    }
}
