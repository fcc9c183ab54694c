package io.raincheck.ledger.payout;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.raincheck.ledger.payout.WalletStatus.State;
import io.raincheck.ledger.payout.WalletStatus.Unpaid;
import io.raincheck.platform.Role;
import io.raincheck.platform.Roles;
import jakarta.annotation.PreDestroy;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** This process's part in paying, which is none without a wallet, and what it reports about that. */
@Component
final class PayoutWorker {
    static final String NO_WALLET = "RAINCHECK_WALLET_URL is not set, so payouts stay OWED";

    private static final Logger log = LoggerFactory.getLogger(PayoutWorker.class);

    private final @Nullable Payer payer;
    private final WalletStatus status;
    private final Clock clock;
    private volatile Unpaid unpaid = new Unpaid(0, 0, null);

    PayoutWorker(
            PayoutQueue queue,
            WalletSettings settings,
            WalletStatus status,
            Roles roles,
            MeterRegistry meters,
            Clock clock) {
        boolean works = roles.runs(Role.GRAB_LEDGER);
        this.payer = works && settings.isSet() ? new Payer(queue, settings, meters, clock) : null;
        this.status = status;
        this.clock = clock;
        if (works) {
            register(meters);
            if (payer == null) {
                log.warn(NO_WALLET);
            }
        }
    }

    void pay() {
        if (payer != null) {
            payer.pass();
        }
    }

    void report() {
        if (payer == null) {
            status.report(State.NOT_CONFIGURED, NO_WALLET);
        } else {
            String reason = payer.pauseReason().orElse(null);
            status.report(reason == null ? State.RUNNING : State.PAUSED, reason);
        }
    }

    void measure() {
        unpaid = status.unpaid();
    }

    @PreDestroy
    void finish() throws InterruptedException {
        if (payer != null) {
            payer.finish();
        }
    }

    private void register(MeterRegistry meters) {
        gauge("raincheck.payouts.waiting", "Payouts that are OWED or PENDING", () -> unpaid.waiting())
                .register(meters);
        gauge("raincheck.payouts.rejected", "Payouts that wait for an operator", () -> unpaid.rejected())
                .register(meters);
        gauge("raincheck.payouts.oldest.age", "Time since the oldest waiting payout was won", this::oldestAgeSeconds)
                .baseUnit("seconds")
                .register(meters);
        gauge(
                        "raincheck.wallet.paused",
                        "1 while this process only probes the wallet",
                        () -> payer != null && payer.pauseReason().isPresent() ? 1 : 0)
                .register(meters);
    }

    private long oldestAgeSeconds() {
        Instant oldest = unpaid.oldestWonAt();
        return oldest == null
                ? 0
                : Math.max(0, Duration.between(oldest, clock.instant()).toSeconds());
    }

    private static Gauge.Builder<?> gauge(String name, String description, Supplier<Number> value) {
        return Gauge.builder(name, value).description(description);
    }
}
