package io.raincheck.sandbox.wallet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class SignatureCheckTest {
    private static final Instant SENT = Instant.ofEpochSecond(1_800_000_000);
    private static final byte[] BODY = "{\"amount\":88}".getBytes(UTF_8);
    // printf 'p1.1800000000.{"amount":88}' | openssl dgst -sha256 -hmac raincheck-wallet-test-key -binary | base64
    private static final String SIGNATURE = "v1,tjgvRkoJo0IaurF0dzz0UNWPNHB/1UDXI27nP/+qDms=";

    private final SignatureCheck check = new SignatureCheck("whsec_cmFpbmNoZWNrLXdhbGxldC10ZXN0LWtleQ==");

    @Test
    void acceptsARightSignatureAmongOthers() {
        assertThat(check.passes(headers("v1,AAAA " + SIGNATURE), BODY, SENT)).isTrue();
    }

    @Test
    void refusesAnotherBodyAStaleSignatureAndNone() {
        assertThat(check.passes(headers(SIGNATURE), "{\"amount\":89}".getBytes(UTF_8), SENT))
                .isFalse();
        assertThat(check.passes(headers(SIGNATURE), BODY, SENT.plusSeconds(301)))
                .isFalse();
        assertThat(check.passes(new Headers(), BODY, SENT)).isFalse();
    }

    private static Headers headers(String signatures) {
        var headers = new Headers();
        headers.set("webhook-id", "p1");
        headers.set("webhook-timestamp", Long.toString(SENT.getEpochSecond()));
        headers.set("webhook-signature", signatures);
        return headers;
    }
}
