package io.raincheck.notifier.channel;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.notifier.SteppedSale;
import io.raincheck.platform.check.Check;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NoChannelTest extends SteppedSale {
    NoChannelTest() {
        super(Map.of("RAINCHECK_WECHAT_SECRET", "", "RAINCHECK_WECHAT_TEMPLATE", ""));
    }

    @Test
    void halfAnAccountIsAFaultAlthoughNoSaleIsComing() {
        api.get("/sales")
                .get("items")
                .forEach(sale -> api.send("POST", "/sales/" + sale.get("saleId").asString() + "/cancel", ""));

        assertThat(shop.service.context().getBean("channelCheck", Check.class).run())
                .containsExactly(new Check.Finding(
                        "The channel is set up only in part, so no reminder can be sent",
                        "Set RAINCHECK_WECHAT_SECRET, RAINCHECK_WECHAT_TEMPLATE"));
    }

    @Test
    void withoutItsSettingsTheServiceStartsAndNamesThem() {
        subscribe(ann);
        at(firstDue);
        assertThat(api.get("/reminder-channel").get("state").asString()).isEqualTo("NOT_CONFIGURED");
        assertThat(shop.service.context().getBean("channelCheck", Check.class).run())
                .extracting(Check.Finding::remedy)
                .containsExactly("Set RAINCHECK_WECHAT_SECRET, RAINCHECK_WECHAT_TEMPLATE");

        at(lastDue);
        assertThat(state(ann, 1)).isEqualTo("EXPIRED NOT_CONFIGURED");
    }
}
