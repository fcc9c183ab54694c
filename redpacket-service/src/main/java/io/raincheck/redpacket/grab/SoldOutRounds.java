package io.raincheck.redpacket.grab;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.redpacket.filter.BloomFilter;
import io.raincheck.redpacket.round.StoredRound;
import io.raincheck.redpacket.win.WinCounts;
import io.raincheck.redpacket.win.WinStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/**
 * Once the ledger holds every packet of a round, its wins are fixed until a top-up. A filter of them then tells, with
 * no look-up, that a request has not won and cannot. The pool's word is not enough: a win may be drawn and not stored.
 */
@Component
final class SoldOutRounds {
    private static final int PAGE = 20_000;
    private static final Duration KEPT_UNUSED = Duration.ofMinutes(1);

    private record Wins(int packets, BloomFilter requests, Instant usedAt) {}

    private final WinStore winStore;
    private final WinCounts counts;
    private final Clock clock;
    private final Map<UUID, StoredRound> suspects = new ConcurrentHashMap<>();
    private final Map<UUID, Wins> known = new ConcurrentHashMap<>();

    SoldOutRounds(WinStore winStore, WinCounts counts, Clock clock) {
        this.winStore = winStore;
        this.counts = counts;
        this.clock = clock;
    }

    /** Which requests may hold a packet of the round, now or later: all, unless it is known to be sold out. */
    Predicate<GrabRequest> candidates(StoredRound round) {
        Wins wins = known.computeIfPresent(
                round.drawId(), (draw, found) -> new Wins(found.packets(), found.requests(), clock.instant()));
        return wins == null || wins.packets() != round.round().packets()
                ? request -> true
                : request -> wins.requests().mayHold(hash(request.userId(), request.requestId()));
    }

    /** Notes that the round's pool is empty. */
    void suspect(StoredRound round) {
        suspects.put(round.drawId(), round);
    }

    /** Reads the wins of the suspects that the ledger shows to be sold out. */
    void learn() {
        Instant unusedSince = clock.instant().minus(KEPT_UNUSED);
        known.values().removeIf(wins -> wins.usedAt().isBefore(unusedSince));
        for (StoredRound round : List.copyOf(suspects.values())) {
            suspects.remove(round.drawId());
            int packets = round.round().packets();
            Wins earlier = known.get(round.drawId());
            if ((earlier == null || earlier.packets() < packets)
                    && counts.among(round.id(), round.drawId(), packets) == packets) {
                var requests = new BloomFilter(packets);
                for (int after = 0; after < packets; after += PAGE) {
                    winStore.forEachRequest(
                            round.id(), after, PAGE, (userId, requestId) -> requests.add(hash(userId, requestId)));
                }
                known.put(round.drawId(), new Wins(packets, requests, clock.instant()));
            }
        }
    }

    private static long hash(String userId, String requestId) {
        return ((long) userId.hashCode() << 32) + requestId.hashCode();
    }
}
