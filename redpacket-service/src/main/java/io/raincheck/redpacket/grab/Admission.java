package io.raincheck.redpacket.grab;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.round.Prize;
import io.raincheck.contracts.round.Release;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.TopUp;
import io.raincheck.redpacket.pool.Ticket;
import io.raincheck.redpacket.round.StoredRound;
import io.raincheck.redpacket.win.RequestKeys;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import javax.crypto.Mac;
import org.jspecify.annotations.Nullable;

/** A round's rules for one request, as far as they need no pool: its hours, pause, blocklist, chance and release. */
final class Admission {
    /** Packets that are released steadily from a time until the round's end. */
    private record Tranche(int packets, long fromMillis) {}

    private final StoredRound stored;
    private final Round round;
    private final Set<String> blocked;
    private final Predicate<GrabRequest> candidates;
    private final List<Tranche> tranches = new ArrayList<>();
    private final Mac chance;

    Admission(StoredRound stored, Set<String> blocked, Predicate<GrabRequest> candidates) {
        this.stored = stored;
        this.round = stored.round();
        this.blocked = blocked;
        this.candidates = candidates;
        long start = round.startsAt().toEpochMilli();
        tranches.add(new Tranche(count(round.prizes()), start));
        for (TopUp topUp : round.topUps()) {
            tranches.add(new Tranche(
                    count(topUp.prizes()), Math.max(start, topUp.addedAt().toEpochMilli())));
        }
        try {
            this.chance = Mac.getInstance(stored.chanceKey().getAlgorithm());
            chance.init(stored.chanceKey());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Judges by the broker's time, so a worker that lags still honours what arrived before the close. */
    Ticket ticket(int position, GrabRequest request, Instant appendedAt) {
        // A keyed hash: without the round's secret no id is better than another, and a replay cannot roll again.
        var hash = ByteBuffer.wrap(chance.doFinal(
                RequestKeys.inRound(request.userId(), request.requestId()).getBytes(UTF_8)));
        boolean lucky = (double) (hash.getLong() >>> 11) * 0x1p-53 < round.winChance();
        Outcome refusal = refusal(request, appendedAt);
        return new Ticket(
                position,
                stored,
                request,
                hash.getLong(),
                refusal,
                refusal == null && lucky ? released(appendedAt) : 0,
                lucky && candidates.test(request));
    }

    private @Nullable Outcome refusal(GrabRequest request, Instant time) {
        if (stored.finished() || !time.isBefore(round.closesAt())) {
            return Outcome.ENDED;
        }
        if (time.isBefore(round.startsAt())) {
            return Outcome.NOT_STARTED;
        }
        if (blocked.contains(request.userId())) {
            return Outcome.BLOCKED;
        }
        return stored.paused() ? Outcome.PAUSED : null;
    }

    /** Each packet is released at the start of its share of the time, so the last can still be won. */
    private int released(Instant time) {
        if (round.release() != Release.EVEN) {
            return round.packets();
        }
        int released = 0;
        for (Tranche tranche : tranches) {
            long elapsed = time.toEpochMilli() - tranche.fromMillis();
            if (elapsed >= 0) {
                double share = (double) tranche.packets()
                        * (double) elapsed
                        / (double) (round.endsAt().toEpochMilli() - tranche.fromMillis());
                released += Math.min(tranche.packets(), (int) share + 1);
            }
        }
        return released;
    }

    private static int count(List<Prize> prizes) {
        return prizes.stream().mapToInt(Prize::count).sum();
    }
}
