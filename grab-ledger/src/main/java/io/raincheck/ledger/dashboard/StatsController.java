package io.raincheck.ledger.dashboard;

import io.raincheck.contracts.round.Luckiest;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.ledger.PublishedRounds;
import io.raincheck.ledger.tally.Facts;
import io.raincheck.ledger.tally.Totals;
import io.raincheck.platform.access.Access;
import io.raincheck.platform.access.Allow;
import io.raincheck.platform.access.Caller;
import java.time.Clock;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
class StatsController {
    private final PublishedRounds rounds;
    private final StoredStats stored;
    private final Clock clock;

    StatsController(PublishedRounds rounds, StoredStats stored, Clock clock) {
        this.rounds = rounds;
        this.stored = stored;
        this.clock = clock;
    }

    @GetMapping("/api/v1/rounds/{id}/stats")
    @Allow(Access.VIEWER)
    RoundStats stats(@PathVariable String id, Caller caller) {
        Round round = rounds.get(id);
        RoundStats stats =
                stored.find(id).orElseGet(() -> Totals.NOTHING.stats(Facts.of(round, clock.instant(), 0, null)));
        return caller.seesUserIds() ? stats : withoutUserIds(stats);
    }

    private static RoundStats withoutUserIds(RoundStats stats) {
        Luckiest luckiest = stats.luckiest();
        return new RoundStats(
                stats.roundId(),
                stats.asOf(),
                stats.isFinal(),
                stats.packets(),
                stats.remaining(),
                stats.requests(),
                stats.participants(),
                stats.winners(),
                stats.outcomes(),
                stats.prizes(),
                luckiest == null ? null : new Luckiest(null, luckiest.amount()),
                stats.limited());
    }
}
