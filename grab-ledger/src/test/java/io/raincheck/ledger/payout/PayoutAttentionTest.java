package io.raincheck.ledger.payout;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PayoutAttentionTest {
    @ParameterizedTest
    @CsvSource({
        "RUNNING, 9, 299,",
        "RUNNING, 9, 300, ERROR PAYOUTS_LATE",
        "NO_WORKER, 0, 0, ERROR NO_LEDGER",
        "PAUSED, 1, 0, ERROR WALLET_PAUSED",
        "PAUSED, 0, 0, WARNING WALLET_PAUSED",
        "NOT_CONFIGURED, 0, 0,",
        "NOT_CONFIGURED, 1, 0, ERROR WALLET_NOT_CONFIGURED"
    })
    void payoutsThatAreHeldUpNeedAttention(WalletStatus.State state, long waiting, long seconds, String expected) {
        var item = PayoutAttention.heldUp(
                new WalletStatus.Report(state, "ann is frozen"),
                new WalletStatus.Unpaid(waiting, 0, Instant.EPOCH),
                Instant.ofEpochSecond(seconds));

        assertThat(item.map(each -> each.severity() + " " + each.code()).orElse(null))
                .isEqualTo(expected);
        assertThat(item.map(each -> each.detail().text()).orElse("")).doesNotContain("frozen");
    }
}
