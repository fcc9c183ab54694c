package io.raincheck.system.release;

import static io.raincheck.system.harness.Program.PATIENCE;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.sandbox.wallet.Behaviour;
import io.raincheck.sandbox.wallet.Payment;
import io.raincheck.sandbox.wallet.WalletRequest;
import io.raincheck.sandbox.wallet.WalletStandIn;
import io.raincheck.system.harness.Installation;
import java.util.List;
import java.util.Map;

/** The payouts across an upgrade. The release leaves some in each state, and some paid without its knowing. */
final class NightOfPayouts {
    private static final List<Behaviour> WAYS =
            List.of(Behaviour.PAY, Behaviour.REJECT, Behaviour.DEFER, Behaviour.PAY_AND_DROP, Behaviour.FAIL);

    private final Installation installation;
    private final WalletStandIn wallet;

    /** By payout id. */
    private Map<String, String> statesLeft;

    private int callsByTheRelease;

    NightOfPayouts(Installation installation) {
        this.installation = installation;
        this.wallet = installation.wallet();
        wallet.behave(payment -> payment.roundId().equals(NightOfRains.OPEN)
                ? WAYS.get(payment.packet().number() % WAYS.size())
                : Behaviour.PAY);
    }

    void awaitEveryState() {
        await().atMost(PATIENCE).untilAsserted(() -> {
            assertThat(installation.api().list("/rounds/settled/payouts?state=PAID"))
                    .hasSameSizeAs(installation.api().list("/rounds/settled/wins"));
            statesLeft = states();
            assertThat(statesLeft).containsValues("PAID", "REJECTED", "PENDING", "OWED");
            assertThat(wallet.payments())
                    .anyMatch(paid -> paid.roundId().equals(NightOfRains.OPEN)
                            && WAYS.get(paid.packet().number() % WAYS.size()) == Behaviour.PAY_AND_DROP);
        });
    }

    void mendTheWallet() {
        callsByTheRelease = wallet.requests().size();
        wallet.behave(Behaviour.PAY);
    }

    void finish(List<GrabResult> wins) {
        awaitOnly(wins.size(), "PAID", "REJECTED");
        List<WalletRequest> calls = wallet.requests();
        assertThat(calls.subList(callsByTheRelease, calls.size()))
                .as("Calls for payouts that the release had finished with")
                .noneMatch(call -> statesLeft.getOrDefault(call.key(), "").matches("PAID|REJECTED"));

        installation.api().post("/rounds/open/payouts/retry");
        awaitOnly(wins.size(), "PAID");

        assertThat(wallet.violations()).isEmpty();
        assertThat(wallet.payments())
                .extracting(Payment::payoutId)
                .containsAll(statesLeft.keySet())
                .containsExactlyInAnyOrderElementsOf(states().keySet());
        assertThat(wallet.payments())
                .extracting(Payment::roundId, Payment::userId, Payment::packet)
                .containsExactlyInAnyOrderElementsOf(wins.stream()
                        .map(win -> tuple(win.roundId(), win.userId(), win.packet()))
                        .toList());
    }

    private void awaitOnly(int payouts, String... wanted) {
        await().atMost(PATIENCE)
                .untilAsserted(
                        () -> assertThat(states().values()).hasSize(payouts).containsOnly(wanted));
    }

    private Map<String, String> states() {
        return installation.api().list("/payouts").stream()
                .collect(toMap(
                        payout -> payout.required("payoutId").asString(),
                        payout -> payout.required("state").asString()));
    }
}
