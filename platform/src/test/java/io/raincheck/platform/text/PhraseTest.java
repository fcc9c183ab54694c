package io.raincheck.platform.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.InvalidValueException;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class PhraseTest {
    @Test
    void usersTextStaysText() {
        String text = "it's {0} {1,number} '{' <b>";

        assertThat(Phrase.of("ROUND_NOT_FOUND", text).in(Locale.ENGLISH)).isEqualTo("There is no round '" + text + "'");
        assertThat(Phrase.explaining(Phrase.invalid(text, "REQUIRED")).in(Locale.CHINESE))
                .isEqualTo("请填写" + text);
    }

    @Test
    void aFieldIsCalledByItsLabelAndKeepsItsPath() {
        var invalid = Phrase.invalid("title", "BAD_LENGTH", 200).within("rounds[3]");

        assertThat(invalid.field()).isEqualTo("rounds[3].title");
        assertThat(Phrase.explaining(invalid).in(Locale.CHINESE)).isEqualTo("标题必须是 1 到 200 个字符");
    }

    @Test
    void aFaultMadeWithoutACodeKeepsItsMessage() {
        var detail = Phrase.explaining(new InvalidValueException("size", "is odd").within("box"));

        assertThat(detail.code()).isEqualTo("INVALID_VALUE");
        assertThat(detail.text()).isEqualTo("box.size is odd");
    }
}
