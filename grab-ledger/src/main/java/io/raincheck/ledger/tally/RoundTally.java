package io.raincheck.ledger.tally;

import io.raincheck.contracts.round.TimelinePoint;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Counts each request of a round once, for all its users or for some. The totals depend on which results were seen,
 * not on how often or when.
 */
public final class RoundTally {
    // Past the bits that pick a segment of a set, so that the sample spreads over all of them.
    private static final int SAMPLE_SHIFT = 8;

    private final Fingerprints requests = new Fingerprints();
    private final Fingerprints winners = new Fingerprints();
    private final Fingerprints sampledUsers = new Fingerprints();
    private final long[] outcomes = new long[Digest.OUTCOMES.size()];
    private final Map<String, Totals.Won> prizes = new HashMap<>();
    private final Map<Long, Second> seconds = new HashMap<>();
    private final Queue<Second> changedSeconds = new ArrayDeque<>();
    private @Nullable Fingerprints users = new Fingerprints();
    private long userCount;
    private Digest.@Nullable Win luckiest;
    private long newestMillis;

    private static final class Second {
        final long start;
        long requests;
        long won;
        long cashWon;
        boolean queued;

        Second(long start) {
            this.start = start;
        }
    }

    /** Counts digests written one after another. Returns those that changed something: they alone restore the tally. */
    public byte[] countAll(byte[] digests) {
        var news = ByteBuffer.allocate(digests.length);
        var in = ByteBuffer.wrap(digests);
        while (in.hasRemaining()) {
            int start = in.position();
            if (count(Digest.read(in))) {
                news.put(digests, start, in.position() - start);
            }
        }
        return news.hasRemaining() ? Arrays.copyOf(news.array(), news.position()) : digests;
    }

    /** Returns whether the result changed anything. */
    public boolean count(Digest result) {
        int before = requests.raise(result.request(), result.rank());
        if (before >= result.rank()) {
            return false;
        }
        outcomes[result.rank()]++;
        if (before == Fingerprints.ABSENT) {
            countUser(result.user());
            changing(result.second()).requests++;
        } else {
            outcomes[before]--;
        }
        Digest.Win win = result.win();
        if (win != null) {
            winners.add(result.user());
            prizes.merge(win.prizeId(), new Totals.Won(1, win.amount()), Totals.Won::plus);
            Second second = changing(result.second());
            second.won++;
            if (win.cash()) {
                second.cashWon = Totals.sum(second.cashWon, win.amount());
                luckiest = win.isLuckierThan(luckiest) ? win : luckiest;
            }
        }
        newestMillis = Math.max(newestMillis, result.decidedAtMillis());
        return true;
    }

    public Totals totals() {
        return new Totals(
                Arrays.stream(outcomes).boxed().toList(),
                userCount,
                sampledUsers.size(),
                winners.size(),
                Map.copyOf(prizes),
                luckiest,
                newestMillis);
    }

    /** Up to {@code limit} seconds of the timeline that changed since they were last taken. */
    public List<TimelinePoint> takeChangedSeconds(String roundId, int limit) {
        List<TimelinePoint> points = new ArrayList<>();
        while (points.size() < limit && !changedSeconds.isEmpty()) {
            Second second = changedSeconds.remove();
            second.queued = false;
            points.add(new TimelinePoint(
                    roundId, Instant.ofEpochSecond(second.start), second.requests, second.won, second.cashWon));
        }
        return points;
    }

    private void countUser(long user) {
        if ((user >>> SAMPLE_SHIFT) % Totals.SAMPLE_ONE_IN == 0) {
            sampledUsers.add(user);
        }
        if (users != null && users.raise(user, 0) == Fingerprints.ABSENT && ++userCount > Totals.EXACT_USERS) {
            users = null;
        }
    }

    private Second changing(long start) {
        Second second = seconds.computeIfAbsent(start, Second::new);
        if (!second.queued) {
            second.queued = true;
            changedSeconds.add(second);
        }
        return second;
    }
}
