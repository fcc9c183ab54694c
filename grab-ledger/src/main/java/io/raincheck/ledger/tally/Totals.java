package io.raincheck.ledger.tally;

import io.raincheck.contracts.grab.Outcome;
import io.raincheck.contracts.round.Luckiest;
import io.raincheck.contracts.round.PrizeBudget;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.contracts.round.Settlement;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link RoundTally} has counted. Totals of different users add up to the totals of all of them.
 *
 * @param outcomes requests, in the order of {@link Digest#OUTCOMES}
 * @param users distinct users, or any number above {@link #EXACT_USERS} if there are more than that
 * @param sampledUsers distinct users in a sample of one in {@link #SAMPLE_ONE_IN}
 */
public record Totals(
        List<Long> outcomes,
        long users,
        long sampledUsers,
        long winners,
        Map<String, Won> prizes,
        Digest.@Nullable Win luckiest,
        long newestMillis) {
    public static final Totals NOTHING = new Totals(List.of(0L, 0L, 0L, 0L), 0, 0, 0, Map.of(), null, 0);
    static final int EXACT_USERS = 1_000_000;
    static final int SAMPLE_ONE_IN = 16;

    /** What was won of one prize. */
    public record Won(long packets, long amount) {
        static final Won NOTHING = new Won(0, 0);

        Won plus(Won other) {
            return new Won(packets + other.packets, sum(amount, other.amount));
        }
    }

    /** Adds two amounts. Forged wins can pass the largest {@code long}, and the sum then stays there. */
    public static long sum(long amount, long other) {
        return amount + other < 0 ? Long.MAX_VALUE : amount + other;
    }

    public Totals plus(Totals other) {
        Map<String, Won> allPrizes = new HashMap<>(prizes);
        other.prizes.forEach((id, won) -> allPrizes.merge(id, won, Won::plus));
        return new Totals(
                IntStream.range(0, outcomes.size())
                        .mapToObj(rank -> outcomes.get(rank) + other.outcomes.get(rank))
                        .toList(),
                users + other.users,
                sampledUsers + other.sampledUsers,
                winners + other.winners,
                allPrizes,
                other.luckiest != null && other.luckiest.isLuckierThan(luckiest) ? other.luckiest : luckiest,
                Math.max(newestMillis, other.newestMillis));
    }

    /** The wins counted from results. */
    public long won() {
        return outcomes.get(Digest.WON);
    }

    /** The round's statistics. With a settlement they are final, and all about wins is as the ledger has it. */
    public RoundStats stats(Facts round) {
        Settlement ledger = round.settlement();
        if (ledger == null) {
            Instant asOf = Instant.ofEpochMilli(
                    Math.max(newestMillis, round.definedAt().toEpochMilli()));
            Luckiest best = luckiest == null ? null : new Luckiest(luckiest.userId(), luckiest.amount());
            return stats(round, asOf, won(), winners, prizes, best);
        }
        Map<String, Won> won = new HashMap<>();
        ledger.prizes().forEach(prize -> won.put(prize.id(), new Won(prize.won(), prize.amountWon())));
        return stats(round, ledger.settledAt(), ledger.won(), ledger.winners(), won, ledger.luckiest());
    }

    private RoundStats stats(
            Facts round,
            Instant asOf,
            long won,
            long winnerCount,
            Map<String, Won> wonByPrize,
            @Nullable Luckiest best) {
        Map<String, Long> byOutcome = new LinkedHashMap<>();
        byOutcome.put(Outcome.WON.name(), won);
        for (Outcome loss : List.of(Outcome.MISSED, Outcome.CAPPED, Outcome.SOLD_OUT)) {
            byOutcome.put(loss.name(), outcomes.get(Digest.OUTCOMES.indexOf(loss)));
        }
        long participants = users <= EXACT_USERS ? users : Math.max(EXACT_USERS + 1, sampledUsers * SAMPLE_ONE_IN);
        return new RoundStats(
                round.roundId(),
                asOf,
                round.settlement() != null,
                round.packets(),
                Math.max(0, round.packets() - won),
                byOutcome.values().stream().mapToLong(Long::longValue).sum(),
                Math.max(participants, winnerCount),
                winnerCount,
                byOutcome,
                round.budget().stream()
                        .map(prize -> prizeStats(prize, wonByPrize.getOrDefault(prize.id(), Won.NOTHING)))
                        .toList(),
                best,
                round.limited());
    }

    private static RoundStats.PrizeStats prizeStats(PrizeBudget prize, Won won) {
        return new RoundStats.PrizeStats(prize.id(), prize.kind(), prize.count(), won.packets(), won.amount());
    }
}
