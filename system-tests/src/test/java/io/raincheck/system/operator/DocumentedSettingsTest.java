package io.raincheck.system.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.system.harness.Checkout;
import io.raincheck.system.harness.Settings;
import java.util.List;
import org.junit.jupiter.api.Test;

class DocumentedSettingsTest {
    @Test
    void everySettingIsOnThePage() {
        List<String> variables = Settings.variables();

        assertThat(variables).contains("RAINCHECK_WALLET_IN_FLIGHT");
        assertThat(Checkout.read("docs/configuration.md")).contains(variables);
    }
}
