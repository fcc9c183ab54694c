package io.raincheck.ledger.stats;

import io.raincheck.contracts.Topics;
import io.raincheck.contracts.round.Round;
import io.raincheck.ledger.dashboard.StoredStats;
import java.util.List;
import org.springframework.stereotype.Component;

@Component
final class RoundsReplay extends CounterReplay<Round> {
    private final CounterFeed feed;

    RoundsReplay(Topics topics, StoredStats stats, CounterFeed feed) {
        super(topics, topics.rounds(), Round::roundId, stats);
        this.feed = feed;
    }

    @Override
    void feed(List<Round> rounds) {
        feed.rounds(rounds);
    }
}
