package io.raincheck.redpacket.round;

import io.raincheck.contracts.round.Prize;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.RoundState;
import java.util.List;
import java.util.UUID;
import javax.crypto.SecretKey;

/** A round with what only this service knows of it. The migration explains each part. */
public record StoredRound(
        Round round, boolean paused, UUID drawId, SecretKey chanceKey, long epoch, boolean poolReady) {
    public String id() {
        return round.roundId();
    }

    /** Whether no packet can be won any more, so that only the ledger answers. */
    public boolean finished() {
        return round.state() == RoundState.SETTLED || round.state() == RoundState.CANCELLED;
    }

    public List<Prize> allPrizes() {
        return Revisions.allPrizes(round.prizes(), round.topUps());
    }
}
