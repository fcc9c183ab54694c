package io.raincheck.notifier.channel;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.notifier.SteppedSale;
import io.raincheck.sandbox.wechat.Delivery;
import io.raincheck.sandbox.wechat.Fault;
import io.raincheck.sandbox.wechat.Switches.CallbackMode;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MiniProgramTest extends SteppedSale {
    MiniProgramTest() {
        super(Map.of(
                "RAINCHECK_REMINDERS_CHANNEL", "mini-program",
                "RAINCHECK_WECHAT_FIELDS", "thing4={title};date5={startsAt};phrase6=即将开始",
                "RAINCHECK_WECHAT_CALLBACK_KEY", ""));
    }

    @ParameterizedTest
    @EnumSource(names = {"PLAIN", "COMPATIBLE"})
    void sendsTheMappedFieldsAndTakesAPlainReport(CallbackMode mode) {
        shop.wechat.callBack(shop.service.url());
        switches.callbackMode = mode;
        switches.reportBeforeReply = true;
        subscribe(ann);
        at(firstDue);

        Delivery sent = delivered().get(0);
        assertThat(sent.via()).isEqualTo(Delivery.Via.MINI_PROGRAM);
        assertThat(sent.link()).isEqualTo("pages/sale");
        assertThat(sent.data()).containsOnlyKeys("thing4", "date5", "phrase6").containsEntry("phrase6", "即将开始");
        assertThat(state(ann, 1)).isEqualTo("DELIVERED");
    }

    @ParameterizedTest
    @EnumSource(names = {"DELIVER_THEN_DROP", "DELIVER_THEN_BUSY", "HTML_502"})
    void anAttemptInDoubtIsNeverRepeated(Fault fault) {
        subscribe(ann);
        switches.next(fault);
        at(firstDue);
        retry(2);
        assertThat(state(ann, 1)).startsWith("UNKNOWN");
        assertThat(calls()).isEqualTo(1);
    }

    @Test
    void anAttemptThatSurelyFailedIsRepeated() {
        subscribe(ann);
        switches.next(Fault.REVOKE_TOKEN, Fault.USER_TOO_FREQUENT);
        at(firstDue);
        retry(2);
        assertThat(reached()).containsExactly(ann);
    }

    @Test
    void everyProbeMakesACallThoughAttemptsInDoubtStandBeforeIt() {
        switches.sendError = -1;
        subscribeCrowd(12);
        at(lastDue);
        assertThat(api.get("/reminder-channel").get("state").asString()).isEqualTo("PAUSED");
        for (int probe = 1; probe <= 8; probe++) {
            subscribe(user(100 + probe));
            after(Duration.ofSeconds(9));
            assertThat(calls()).isEqualTo(12 + probe);
        }
    }

    @Test
    void aRunOfOpenidsThatWeChatDoesNotKnowPausesTheSale() {
        switches.sendError = 40003;
        subscribeCrowd(50);
        queueAt(firstDue);
        shop.send();
        assertThat(api.get("/reminder-channel").at("/pauses/0/reason").asString())
                .isEqualTo("INVALID_OPENID");
    }
}
