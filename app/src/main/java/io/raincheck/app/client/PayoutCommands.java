package io.raincheck.app.client;

import static io.raincheck.app.client.Api.path;
import static io.raincheck.app.client.Cells.count;
import static io.raincheck.app.client.Cells.text;

import io.raincheck.app.cli.Table;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "payout", header = "List payouts, and retry those that the wallet rejected.")
public final class PayoutCommands extends ClientCommand {
    @Command(name = "list", header = "List payouts.")
    void list(
            @Option(names = "--round", paramLabel = "ID", description = "Only this round's.") @Nullable String round,
            @Option(names = "--state", paramLabel = "STATE", description = "OWED, PENDING, PAID or REJECTED.") @Nullable
                    String state,
            @Option(names = "--limit", paramLabel = "N", defaultValue = "100", description = "Default: 100.")
                    int limit) {
        String query = path("/payouts?state={}", state == null ? null : state.toUpperCase(Locale.ROOT));
        printList(
                items(round == null ? query : path("/rounds/{}", round) + query, limit),
                new Table("PAYOUT", "ROUND", "PACKET", "USER", "STATE", "TRIES", "REASON"),
                payout -> Cells.of(
                        text(payout, "payoutId"),
                        text(payout, "roundId"),
                        Cells.packet(payout.path("packet")),
                        text(payout, "userId"),
                        text(payout, "state"),
                        count(payout, "attempts"),
                        text(payout, "reason")));
    }

    @Command(name = "retry", header = "Send a rejected payout again, or all of a round's, under the same key.")
    void retry(
            @Parameters(paramLabel = "PAYOUT", arity = "0..1") @Nullable String id,
            @Option(names = "--round", paramLabel = "ID", description = "All of this round's rejected ones.") @Nullable
                    String round) {
        if ((id == null) == (round == null)) {
            throw new ClientFailure(ClientFailure.BAD_INPUT, "give either a payout's id or --round");
        }
        if (id == null) {
            print(
                    api().send("POST", path("/rounds/{}/payouts/retry", round)),
                    answer -> out().println("Payouts sent again: " + count(answer, "retried")));
        } else {
            print(
                    api().send("POST", path("/payouts/{}/retry", id)),
                    payout -> out().println(id + " is " + text(payout, "state")));
        }
    }
}
