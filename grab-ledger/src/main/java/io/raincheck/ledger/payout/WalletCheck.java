package io.raincheck.ledger.payout;

import io.raincheck.platform.check.Check;
import io.raincheck.platform.dispatch.HttpReply;
import java.time.Clock;
import java.util.List;
import org.springframework.stereotype.Component;

/** Learns from how the wallet refuses an empty request whether its address and secret are right. */
@Component
record WalletCheck(WalletSettings settings, Clock clock) implements Check {
    @Override
    public String subject() {
        return "Wallet";
    }

    @Override
    public List<Finding> run() {
        if (!settings.isSet()) {
            return finding(PayoutWorker.NO_WALLET, "Set RAINCHECK_WALLET_URL and RAINCHECK_WALLET_SECRET");
        }
        HttpReply reply = new Wallet(settings, clock).probe();
        String said = Reasons.of(reply);
        return switch (reply instanceof HttpReply.Answered answer ? answer.status() : 0) {
            case 400, 410, 422 -> List.of();
            case 401, 403 ->
                finding(
                        "The wallet refuses the signature (" + said + ")",
                        "Set RAINCHECK_WALLET_SECRET to the wallet's secret, and compare the two machines' clocks");
            case 200, 201, 202, 204 ->
                finding(
                        "The wallet accepts a request that holds no payout (" + said + ")",
                        "Check RAINCHECK_WALLET_URL: an address that accepts anything would mark every payout PAID");
            default ->
                finding(
                        "The wallet does not answer as one (" + said + ")",
                        "Check RAINCHECK_WALLET_URL, and that the wallet is up and answers 400 to a body of {}");
        };
    }

    private static List<Finding> finding(String problem, String remedy) {
        return List.of(new Finding(problem, remedy));
    }
}
