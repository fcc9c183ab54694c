package io.raincheck.notifier.staff;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChannelAttentionTest {
    @ParameterizedTest
    @CsvSource({
        "READY, 9, 239, 79, 1, ''", "READY, 9, 240, 0, 1, ERROR REMINDERS_LATE",
                "READY, 0, 0, 80, 0, WARNING QUOTA_NEARLY_USED",
        "NOT_CONFIGURED, 0, 0, 0, 0, ''", "NOT_CONFIGURED, 0, 0, 0, 1, WARNING CHANNEL_NOT_CONFIGURED",
                "NOT_CONFIGURED, 1, 0, 0, 0, ERROR CHANNEL_NOT_CONFIGURED"
    })
    void remindersThatAreHeldUpNeedAttention(
            ChannelController.State state, long waiting, long seconds, long calls, int sales, String expected) {
        var report = new ChannelController.ChannelReport(
                "template", state, List.of(), List.of(), waiting, Instant.EPOCH, 1, calls, 100L);

        var items =
                ChannelAttention.in(report, sales == 0 ? Map.of() : Map.of("s", "秒杀"), Instant.ofEpochSecond(seconds));

        assertThat(items.stream()
                        .map(each -> each.severity() + " " + each.code())
                        .collect(Collectors.joining()))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"BAD_LINK, 链接不合规", "A_NEW_REASON, A_NEW_REASON"})
    void aPausedSaleIsNamedWithItsReason(String reason, String words) {
        var pause = new ChannelController.PauseReport("s", reason, Instant.EPOCH, Instant.EPOCH);
        var report = new ChannelController.ChannelReport(
                "template", ChannelController.State.READY, List.of(), List.of(pause), 0, null, 1, 0, null);

        var item = ChannelAttention.in(report, Map.of("s", "秒杀"), Instant.ofEpochSecond(180))
                .get(0);

        assertThat(item.title()).isEqualTo("秒杀");
        assertThat(item.detail().in(Locale.CHINESE)).isEqualTo("该活动的提醒已暂停 3 分钟：" + words);
    }
}
