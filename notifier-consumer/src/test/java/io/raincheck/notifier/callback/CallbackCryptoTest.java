package io.raincheck.notifier.callback;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

/** The vectors are the published ones of WeChat's documentation and of WxJava. */
class CallbackCryptoTest {
    private static final String KEY = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG";
    private static final String ENCRYPTED =
            "jn1L23DB+6ELqJ+6bruv21Y6MD7KeIfP82D6gU39rmkgczbWwt5+3bnyg5K55bgVtVzd832WzZGMhkP72vVOfg==";

    private final CallbackCrypto crypto = new CallbackCrypto("AAAAA", KEY, "wxb11529c136998cb6");

    @Test
    void checksASignature() {
        String signature = "899cf89e464efb63f54ddac96b0a0a235f53aa78";
        assertThat(crypto.signed(signature, "1714037059", "486452656")).isTrue();
        assertThat(crypto.signed(signature, "1714037060", "486452656")).isFalse();
    }

    @Test
    void decryptsOnlyWhatIsForThisAccount() {
        assertThat(new String(crypto.decrypt(ENCRYPTED).orElseThrow(), UTF_8)).isEqualTo("我是中文abcd123");
        assertThat(new CallbackCrypto("AAAAA", KEY, "wxb11529c136998cb7").decrypt(ENCRYPTED))
                .isEmpty();
    }

    @Property(tries = 300, seed = "7")
    void noiseIsRefusedWithoutAnException(@ForAll @Size(max = 96) byte[] noise) {
        assertThat(crypto.decrypt(Base64.getEncoder().encodeToString(noise))).isEmpty();
    }
}
