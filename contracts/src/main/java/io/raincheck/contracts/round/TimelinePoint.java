package io.raincheck.contracts.round;

import io.raincheck.contracts.EventTimes;
import io.raincheck.contracts.Ids;
import java.time.Instant;

/**
 * A round's absolute totals for the requests that arrived within the second that starts at {@code time}.
 *
 * @param cashWon in fen
 */
public record TimelinePoint(String roundId, Instant time, long requests, long won, long cashWon) {
    public TimelinePoint {
        Ids.name("roundId", roundId);
        EventTimes.check("time", time);
    }

    public String key() {
        return roundId + "/" + time;
    }
}
