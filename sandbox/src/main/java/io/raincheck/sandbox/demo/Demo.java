package io.raincheck.sandbox.demo;

import io.raincheck.contracts.Topics;
import io.raincheck.sandbox.client.ApiClient;
import io.raincheck.sandbox.client.TopicClient;
import io.raincheck.sandbox.wallet.WalletStandIn;
import io.raincheck.sandbox.wechat.WeChatStandIn;
import java.io.PrintWriter;
import java.time.Clock;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.ToLongFunction;

/**
 * Plays a short night against a running Raincheck, from outside, and holds its figures against one another.
 *
 * @param audit audits a round, and gives the number of differences
 */
public record Demo(
        ApiClient api,
        TopicClient kafka,
        Topics topics,
        WeChatStandIn wechat,
        WalletStandIn wallet,
        ToLongFunction<String> audit) {
    private static final DateTimeFormatter NIGHT_ID = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT);

    /** Whether every figure balances. The night is named after the clock's time in its zone. */
    public boolean play(Examples examples, Clock clock, PrintWriter out) {
        var narrator = new Narrator(out);
        String night = NIGHT_ID.format(clock.instant().atZone(clock.getZone()));
        var sale = new SaleAct(api, narrator, examples, "sale-" + night);
        String roundId = "rain-" + night;
        var rain = new RainAct(api, narrator, examples, roundId);

        sale.announce(clock);
        sale.awaitReminder(1);
        rain.play(kafka, topics, clock);
        rain.awaitBooks();
        sale.awaitReminder(2);

        sale.report(wechat);
        rain.report(wallet);
        narrator.check("Differences that the audit found", 0, audit.applyAsLong(roundId));
        narrator.heading(narrator.balanced() ? "The night balances." : "The night DOES NOT balance.");
        return narrator.balanced();
    }
}
