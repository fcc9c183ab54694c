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

/** Plays a short night against a running Raincheck, from outside, and holds its figures against one another. */
public record Demo(ApiClient api, TopicClient kafka, Topics topics, WeChatStandIn wechat, WalletStandIn wallet) {
    private static final DateTimeFormatter NIGHT_ID = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT);

    /** Whether every figure balances. The night is named after the clock's time in its zone. */
    public boolean play(Examples examples, Clock clock, PrintWriter out) {
        var narrator = new Narrator(out);
        String night = NIGHT_ID.format(clock.instant().atZone(clock.getZone()));
        var sale = new SaleAct(api, narrator, examples, "sale-" + night);
        var rain = new RainAct(api, narrator, examples, "rain-" + night);

        sale.announce(clock);
        sale.awaitReminder(1);
        rain.play(kafka, topics, clock);
        rain.awaitBooks();
        sale.awaitReminder(2);

        sale.report(wechat);
        rain.report(wallet);
        narrator.heading(narrator.balanced() ? "The night balances." : "The night DOES NOT balance.");
        return narrator.balanced();
    }
}
