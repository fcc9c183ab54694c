package io.raincheck.ledger.stats;

import io.raincheck.contracts.Topics;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.ledger.dashboard.StoredStats;
import io.raincheck.ledger.tally.Digest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

@Component
final class ResultsReplay extends CounterReplay<GrabResult> {
    private final CounterFeed feed;

    ResultsReplay(Topics topics, StoredStats stats, CounterFeed feed) {
        super(topics, topics.grabResults(), GrabResult::roundId, stats);
        this.feed = feed;
    }

    @Override
    void feed(List<GrabResult> results) {
        Map<String, List<Digest>> byRound = new HashMap<>();
        for (GrabResult result : results) {
            if (result.outcome().admitted()) {
                byRound.computeIfAbsent(result.roundId(), first -> new ArrayList<>())
                        .add(Digest.of(result));
            }
        }
        feed.results(byRound);
    }
}
