package io.raincheck.app.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.raincheck.sandbox.servers.Ports;
import org.junit.jupiter.api.Test;

class ApiTest {
    @Test
    void anIdStaysOneSegmentAndAnAbsentParameterIsLeftOut() {
        assertThat(Api.path("/users/{}/wins?a={}&b={}&c={}", "a/b c?{}$1", null, "张", null))
                .isEqualTo("/users/a%2Fb%20c%3F%7B%7D%241/wins?b=%E5%BC%A0");
    }

    @Test
    void aServerThatIsDownHasAnExitCodeOfItsOwnAndNoKeyIsPrinted() {
        assertThatThrownBy(() -> new Api("http://127.0.0.1:" + Ports.free(), "the-key").get("/rounds"))
                .hasFieldOrPropertyWithValue("exitCode", ClientFailure.UNREACHABLE)
                .hasMessageNotContaining("the-key");
        assertThatThrownBy(() -> new Api("http://127.0.0.1", "the-key\nmore"))
                .hasFieldOrPropertyWithValue("exitCode", ClientFailure.BAD_KEY)
                .hasMessageNotContaining("the-key");
    }
}
