package io.raincheck.platform.dispatch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.raincheck.platform.SettingException;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Signs a request as Standard Webhooks specifies, and gives it its idempotency key. */
public final class WebhookSigner {
    private static final String PREFIX = "whsec_";
    private static final String ALGORITHM = "HmacSHA256";

    private final SecretKeySpec key;

    /**
     * Takes the secret as the standard's libraries do: Base64, with or without {@code whsec_} before it.
     *
     * @param property the setting that the secret came from, to name in an error
     */
    public WebhookSigner(String property, String secret) {
        try {
            key = new SecretKeySpec(
                    Base64.getDecoder().decode(secret.startsWith(PREFIX) ? secret.substring(PREFIX.length()) : secret),
                    ALGORITHM);
        } catch (IllegalArgumentException e) {
            throw new SettingException(
                    property, "must be whsec_ and then Base64, such as from: echo whsec_$(openssl rand -base64 32)");
        }
    }

    public Map<String, String> headers(String id, Instant now, byte[] body) {
        String timestamp = Long.toString(now.getEpochSecond());
        try {
            var mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            mac.update((id + "." + timestamp + ".").getBytes(UTF_8));
            return Map.of(
                    "Idempotency-Key",
                    id,
                    "webhook-id",
                    id,
                    "webhook-timestamp",
                    timestamp,
                    "webhook-signature",
                    "v1," + Base64.getEncoder().encodeToString(mac.doFinal(body)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
