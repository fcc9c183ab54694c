package io.raincheck.ledger.payout;

import io.raincheck.platform.SettingException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where payouts go and how fast.
 *
 * @param rate calls a second, in each process
 * @param totalRate calls a second, in all processes together
 * @param inFlight calls at once, in each process
 */
@ConfigurationProperties("raincheck.wallet")
record WalletSettings(
        @Nullable String url,
        @Nullable String secret,
        @DefaultValue("1000") double rate,
        @Nullable Double totalRate,
        @DefaultValue("64") int inFlight,
        @DefaultValue("10s") Duration timeout) {

    WalletSettings {
        if (!(rate > 0)) {
            throw new SettingException("raincheck.wallet.rate", "must be above 0");
        }
        if (totalRate != null && !(totalRate > 0)) {
            throw new SettingException("raincheck.wallet.total-rate", "must be above 0");
        }
        if (inFlight < 1) {
            throw new SettingException("raincheck.wallet.in-flight", "must be at least 1");
        }
        if (timeout.toMillis() < 100) {
            throw new SettingException("raincheck.wallet.timeout", "must be at least 100ms; give its unit, as in 10s");
        }
    }

    boolean isSet() {
        return url != null && !url.isBlank();
    }

    @Override
    public String toString() {
        return "WalletSettings";
    }
}
