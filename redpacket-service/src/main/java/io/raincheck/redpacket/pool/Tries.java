package io.raincheck.redpacket.pool;

import io.raincheck.contracts.Ids;
import io.raincheck.contracts.Topics;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.platform.redis.LuaScript;
import io.raincheck.redpacket.round.StoredRound;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.springframework.stereotype.Component;
import redis.clients.jedis.UnifiedJedis;

/**
 * Every admitted request of a round, by user, in eight bytes each and spread over a cluster. The tries repeat earlier
 * losses, apply {@code maxTriesPerUser}, and settle what cannot win. {@code tries.lua} explains the letters.
 */
@Component
public final class Tries {
    /** Keeps a call to a millisecond or two, and its arguments within what Lua can unpack. */
    private static final int MAX_TICKETS_PER_CALL = 500;

    /** A fingerprint's digits are the ASCII characters but the capital letters, so there are 102^7, over 10^14. */
    private static final int FINGERPRINT_BASE = 102;

    private static final int FINGERPRINT_LENGTH = 7;
    private static final String WHOLE = String.valueOf(Ids.SEPARATOR);
    private static final LuaScript TRIES = new LuaScript(Tries.class, "tries.lua");

    /** Both lists keep the tickets' order. */
    public record Sorted(List<Decision> decided, List<Contender> contenders) {}

    public enum Seen {
        LOST,
        LIMITED,
        UNDECIDED
    }

    /** One call of the script, while its arguments are gathered. */
    private final class Call {
        final StoredRound round;
        final int shard;
        final List<Integer> indexes = new ArrayList<>();
        final List<String> users = new ArrayList<>();
        final StringBuilder requests = new StringBuilder();

        Call(StoredRound round, int shard) {
            this.round = round;
            this.shard = shard;
        }

        void add(int index, Ticket ticket, char letter) {
            indexes.add(index);
            users.add(ticket.request().userId());
            long rest = ticket.fingerprint() >>> 1;
            for (int i = 0; i < FINGERPRINT_LENGTH; i++, rest /= FINGERPRINT_BASE) {
                int digit = (int) (rest % FINGERPRINT_BASE);
                requests.append((char) (digit < 'A' ? digit : digit + 26));
            }
            requests.append(letter);
        }

        LuaScript.Call of(String step) {
            var arguments = new ArrayList<String>(4 + users.size());
            arguments.add(step);
            arguments.add(Integer.toString(round.round().maxWinsPerUser()));
            arguments.add(Objects.toString(round.round().maxTriesPerUser(), "0"));
            arguments.add(requests.toString());
            arguments.addAll(users);
            return new LuaScript.Call(List.of(keys(round).of(shard)), arguments);
        }
    }

    private final UnifiedJedis redis;
    private final String prefix;
    private final Troubles troubles;

    Tries(UnifiedJedis redis, Topics topics, Troubles troubles) {
        this.redis = redis;
        this.prefix = topics.prefix();
        this.troubles = troubles;
    }

    /** Decides the tickets that need no pool, and marks the others as contenders. They may be of many rounds. */
    public Sorted admit(List<Ticket> tickets) {
        char[] replies = run("admit", tickets.size(), tickets::get, i -> prospect(tickets.get(i)));
        var sorted = new Sorted(new ArrayList<>(tickets.size()), new ArrayList<>());
        for (int i = 0; i < replies.length; i++) {
            Ticket ticket = tickets.get(i);
            if (replies[i] == 'P' || replies[i] == 'D') {
                sorted.contenders().add(new Contender(ticket, replies[i] == 'P'));
            } else {
                sorted.decided().add(decision(ticket, replies[i]));
            }
        }
        return sorted;
    }

    /**
     * Records what the pool decided and the ledger confirmed. Returns the decisions that hold: all but the provisional
     * losses of requests that went to the pool a second time meanwhile.
     */
    public List<Decision> record(List<Decision> decisions) {
        var holding = new ArrayList<Decision>(decisions.size());
        var news = new ArrayList<Decision>(decisions.size());
        decisions.forEach(decision ->
                (decision.provisional() || decision.outcome() == Outcome.WON ? news : holding).add(decision));
        char[] replies = run(
                "record",
                news.size(),
                i -> news.get(i).ticket(),
                i -> news.get(i).outcome().name().charAt(0));
        for (int i = 0; i < replies.length; i++) {
            if (replies[i] == '+') {
                holding.add(news.get(i));
            }
        }
        return holding;
    }

    /** What is known here of each ticket. Changes nothing. */
    public List<Seen> peek(List<Ticket> tickets) {
        return new String(run("admit", tickets.size(), tickets::get, i -> '?'))
                .chars()
                .mapToObj(reply -> switch (reply) {
                    case 'c', 'm', 's' -> Seen.LOST;
                    case 'L' -> Seen.LIMITED;
                    default -> Seen.UNDECIDED;
                })
                .toList();
    }

    /** Says that the shards have seen every contender so far. Only for a round whose pool has decided nothing. */
    void begin(StoredRound round) {
        keys(round).all().forEach(key -> redis.hset(key, WHOLE, ""));
    }

    public void drop(String roundId, UUID drawId) {
        new TriesKeys(prefix, roundId, drawId).all().forEach(redis::unlink);
    }

    TriesKeys keys(StoredRound round) {
        return new TriesKeys(prefix, round.id(), round.drawId());
    }

    private static char prospect(Ticket ticket) {
        if (ticket.refusal() != null) {
            return '-';
        }
        if (ticket.mayWin()) {
            return 'P';
        }
        return ticket.released() == 0 ? 'M' : 'S';
    }

    private static Decision decision(Ticket ticket, char reply) {
        Outcome outcome = switch (reply) {
            case '-' -> ticket.refusal();
            case 'L' -> Outcome.LIMITED;
            default -> Decision.loss(Character.toUpperCase(reply));
        };
        if (outcome == null) {
            throw new IllegalStateException("tries.lua replied '" + reply + "'");
        }
        return Decision.notWon(ticket, outcome, Character.isLowerCase(reply));
    }

    /** Sends one call for each round and shard, all at once, and returns a letter for each ticket. */
    private char[] run(String step, int count, IntFunction<Ticket> tickets, IntUnaryOperator letters) {
        var calls = new ArrayList<Call>();
        var filling = new HashMap<String, Call[]>();
        for (int i = 0; i < count; i++) {
            Ticket ticket = tickets.apply(i);
            Call[] shards = filling.computeIfAbsent(ticket.round().id(), id -> new Call[TriesKeys.SHARDS]);
            int shard = TriesKeys.shardOf(ticket.request().userId());
            if (shards[shard] == null || shards[shard].users.size() == MAX_TICKETS_PER_CALL) {
                shards[shard] = new Call(ticket.round(), shard);
                calls.add(shards[shard]);
            }
            shards[shard].add(i, ticket, (char) letters.applyAsInt(i));
        }
        List<Object> replies =
                TRIES.runAll(redis, calls.stream().map(call -> call.of(step)).toList());
        char[] byTicket = new char[count];
        var unwritten = new ArrayList<String>();
        for (int c = 0; c < calls.size(); c++) {
            Call call = calls.get(c);
            String reply = (String) replies.get(c);
            for (int i = 0; i < call.indexes.size(); i++) {
                byTicket[call.indexes.get(i)] = reply.charAt(i);
            }
            if (reply.endsWith("!")) {
                unwritten.add(call.round.id());
            }
        }
        unwritten.stream().distinct().forEach(troubles::lossesForgotten);
        return byTicket;
    }
}
