package io.raincheck.platform.dispatch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class WebhookSignerTest {
    /** The expected value is from {@code printf 'p1.1794398400.{"a":1}' | openssl dgst -sha256 -hmac raincheck -binary | base64}. */
    @Test
    void signsIdTimeAndBodyWithTheDecodedSecret() {
        assertThat(new WebhookSigner("secret", "whsec_cmFpbmNoZWNr")
                        .headers("p1", Instant.ofEpochSecond(1794398400), "{\"a\":1}".getBytes(UTF_8)))
                .containsEntry("Idempotency-Key", "p1")
                .containsEntry("webhook-id", "p1")
                .containsEntry("webhook-timestamp", "1794398400")
                .containsEntry("webhook-signature", "v1,sbUFx2zNy731pxZbmwva8UOFMWE9vDhTb204QJoRH5g=");
    }
}
