package io.raincheck.app.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.Json;
import org.junit.jupiter.api.Test;

class RoundTextTest {
    @Test
    void participantsAreCalledAnEstimateOnlyAboveAMillion() {
        assertThat(users(1_000_000)).isEqualTo("3 won, of 1,000,000");
        assertThat(users(1_000_001)).isEqualTo("3 won, of about 1,000,001");
    }

    private static String users(int participants) {
        return RoundText.users(Json.MAPPER.createObjectNode().put("winners", 3).put("participants", participants));
    }
}
