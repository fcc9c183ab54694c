package io.raincheck.notifier.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.notifier.SteppedSale;
import io.raincheck.sandbox.wechat.WeChatStandIn;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class OutageTest extends SteppedSale {
    @Test
    void anOutageLongerThanTheDeduplicationWindowLosesNobody() {
        String[] crowd = subscribeCrowd(20);
        int port = shop.wechat.url().getPort();
        shop.wechat.close();
        at(firstDue);
        after(Duration.ofMinutes(20));
        assertThat(api.get("/reminder-channel").at("/pauses/0/reason").asString())
                .isEqualTo("UNREACHABLE");

        shop.wechat = WeChatStandIn.start(port, shop.clock);
        retry(2);

        assertThat(reached()).containsExactlyInAnyOrder(crowd);
    }
}
