package io.raincheck.reminders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.raincheck.contracts.InvalidValueException;
import io.raincheck.platform.SettingException;
import io.raincheck.reminders.ReminderSettings.ChannelKind;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MessageTemplateTest {
    private static MessageTemplate template(String mapping, ChannelKind channel, String miniProgramAppid) {
        var settings = new ReminderSettings(channel, 1, 1, Duration.ofSeconds(5), null, Duration.ofDays(1));
        return new MessageTemplate(mapping, ZoneId.of("Asia/Shanghai"), settings, miniProgramAppid);
    }

    private static String render(String mapping, String title) {
        var sale = new SaleFacts("s-1", title, Instant.parse("2030-11-10T16:00:00Z"), null, null);
        return String.join(
                "|",
                template(mapping, ChannelKind.TEMPLATE, "").render(sale).data().values());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            ''                           > 零点秒杀                  > 零点秒杀|2030年11月11日 00:00
            thing1={title}, thing2=a,b   > 秒杀                     > 秒杀|a,b
            thing1={title}               > 🔥五折👨‍👩‍👧 秒杀❤️          > 五折 秒杀
            thing1={title}               > 一二三四五六七八九十一二三四五六七八九十   > 一二三四五六七八九十一二三四五六七八九十
            thing1={title}               > 一二三四五六七八九十一二三四五六七八九十一 > 一二三四五六七八九十一二三四五六七八九…
            thing1={title}               > 一二三四五六七八九十一二三四五六七八𠮷野家 > 一二三四五六七八九十一二三四五六七八…
            thing1=【预约】{title}        > $1 {startsAt}            > 【预约】$1 {startsAt}
            character_string3={startsAt} > x                        > 2030-11-11 00:00:00
            character_string3={saleId}   > x                        > s-1
            phrase2={title}; amount3=￥9.9 > 秒杀                    > 秒杀|￥9.9
            """)
    void fitsEachValueToItsField(String mapping, String title, String expected) {
        assertThat(render(mapping, title)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"thing1={title}, 🎉", "phrase1={title}, 双11", "character_string1={title}, 秒杀", "number1={title}, 1e3"})
    void refusesATitleThatCannotBeMadeToFit(String mapping, String title) {
        assertThatThrownBy(() -> render(mapping, title))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageStartingWith("title does not fit the template's field " + mapping.replace("={title}", ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"thing1", "thing={title}", "colour1=red", "thing1={name}", "phrase1=hello", "thing1=a;thing1=b"})
    void refusesAMappingThatCouldNeverBeSent(String mapping) {
        assertThatThrownBy(() -> render(mapping, "x"))
                .isInstanceOf(SettingException.class)
                .hasMessageStartingWith("RAINCHECK_WECHAT_FIELDS");
    }

    @Property(tries = 1000, seed = "5")
    void anyTitleComesOutAsTwentyPrintableCharactersAtMost(@ForAll String text) {
        assertThat(render("thing1={title}", "秒" + text)).hasSizeBetween(1, 20).matches("[^\\p{Cc}\\p{Cs}]+");
    }

    @ParameterizedTest
    @CsvSource({"TEMPLATE, '', link,", "TEMPLATE, wx1, link, page", "MINI_PROGRAM, '', , page", "RELAY, '', link, page"
    })
    void keepsOnlyTheLinksThatTheChannelSends(ChannelKind channel, String appid, String url, String page) {
        Message message = template("", channel, appid).render(new SaleFacts("s", "秒杀", Instant.EPOCH, "link", "page"));
        assertThat(message.url()).isEqualTo(url);
        assertThat(message.page()).isEqualTo(page);
    }
}
