package io.raincheck.redpacket.round;

import io.raincheck.contracts.round.Prize;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.RoundState;
import io.raincheck.contracts.round.TopUp;
import io.raincheck.platform.text.Phrase;
import io.raincheck.platform.web.ApiException;
import io.raincheck.redpacket.packet.Dealer;
import io.raincheck.redpacket.packet.Draw;
import io.raincheck.redpacket.packet.PacketStore;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** The changes that draw packets: defining a round and topping it up. Each is stored whole, and only once. */
@Component
final class RoundFunding {

    private static final Set<RoundState> TAKING_TOP_UPS =
            Set.of(RoundState.SCHEDULED, RoundState.OPEN, RoundState.PAUSED);

    record Stored(Round round, boolean created) {}

    private final RoundStore rounds;
    private final RoundLocks locks;
    private final RoundControl control;
    private final Dealer dealer;
    private final PacketStore packets;

    RoundFunding(RoundStore rounds, RoundLocks locks, RoundControl control, Dealer dealer, PacketStore packets) {
        this.rounds = rounds;
        this.locks = locks;
        this.control = control;
        this.dealer = dealer;
        this.packets = packets;
    }

    Stored define(String id, ValidDefinition terms, String key) {
        // A first look spares the draw, and spares a running round the lock. What counts is the look under the lock.
        Optional<Round> earlier = rounds.find(id).map(StoredRound::round);
        if (earlier.isPresent() && !changes(earlier.get(), terms)) {
            return new Stored(earlier.get(), false);
        }
        if (!terms.endsAt().isAfter(control.now())) {
            throw Phrase.invalid("endsAt", "ENDS_IN_THE_PAST");
        }
        List<TopUp> topUps = earlier.map(Round::topUps).orElse(List.of());
        List<Prize> prizes = Revisions.allPrizes(terms.prizes(), topUps);
        Budgets.of(prizes);
        return dealer.deal(prizes, draw -> locks.exclusively(id, () -> store(id, terms, topUps, draw, key)));
    }

    private Stored store(String id, ValidDefinition terms, List<TopUp> topUps, Draw draw, String key) {
        long revision = 1;
        if (rounds.find(id).isPresent()) {
            StoredRound earlier = rounds.forUpdate(id);
            if (!changes(earlier.round(), terms)) {
                return new Stored(earlier.round(), false);
            }
            if (!earlier.round().topUps().equals(topUps)) {
                throw ApiException.conflict("ROUND_JUST_TOPPED_UP", id);
            }
            packets.delete(earlier.drawId());
            revision = earlier.round().revision() + 1;
        }
        UUID drawId = UUID.randomUUID();
        packets.add(drawId, 0, 0, draw);
        Instant now = control.now();
        Round round = Revisions.defined(id, revision, terms, topUps, now);
        rounds.define(round, drawId, dealer.secret(), new Change("define", key, now));
        return new Stored(round, revision == 1);
    }

    private boolean changes(Round round, ValidDefinition terms) {
        if (ValidDefinition.of(round).equals(terms)) {
            return false;
        }
        control.requireUnopened(round, "ROUND_ALREADY_OPENED");
        return true;
    }

    Stored topUp(String id, String topUpId, List<Prize> prizes, String key) {
        Round seen = rounds.get(id).round();
        if (!isNew(seen, topUpId, prizes)) {
            return new Stored(seen, false);
        }
        return dealer.deal(
                prizes,
                draw -> locks.exclusively(id, () -> {
                    Instant now = control.now();
                    Round round = control.upToDate(id, now);
                    if (!isNew(round, topUpId, prizes)) {
                        return new Stored(round, false);
                    }
                    StoredRound stored = rounds.get(id);
                    packets.add(stored.drawId(), stored.allPrizes().size(), round.packets(), draw);
                    // In the same transaction, so there is no push to Redis that could be lost: the old pool is simply
                    // wrong.
                    rounds.newEpoch(id);
                    Round next = Revisions.toppedUp(round, new TopUp(topUpId, now, prizes));
                    return new Stored(rounds.save(next, new Change("top-up " + topUpId, key, now)), true);
                }));
    }

    private boolean isNew(Round round, String topUpId, List<Prize> prizes) {
        for (TopUp earlier : round.topUps()) {
            if (earlier.topUpId().equals(topUpId)) {
                if (!earlier.prizes().equals(prizes)) {
                    throw ApiException.conflict("TOP_UP_ID_TAKEN", topUpId);
                }
                return false;
            }
        }
        if (!TAKING_TOP_UPS.contains(round.state())) {
            throw control.refusal(round, "CANNOT_TOP_UP");
        }
        // Refuses what would pass the round's limits.
        Revisions.toppedUp(round, new TopUp(topUpId, control.now(), prizes));
        return true;
    }
}
