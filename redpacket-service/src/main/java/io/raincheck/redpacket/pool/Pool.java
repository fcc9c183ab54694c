package io.raincheck.redpacket.pool;

import io.raincheck.contracts.Topics;
import io.raincheck.contracts.grab.Outcome;
import io.raincheck.platform.redis.LuaScript;
import io.raincheck.redpacket.round.StoredRound;
import io.raincheck.redpacket.win.RequestKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.springframework.stereotype.Component;
import redis.clients.jedis.UnifiedJedis;

/** Step one of a grab: Redis decides. */
@Component
public final class Pool {
    /** Keeps a call to a few milliseconds, and its arguments within what Lua can unpack. */
    private static final int MAX_TICKETS_PER_CALL = 1000;

    private static final LuaScript DECIDE = new LuaScript(Pool.class, "decide.lua");

    private final UnifiedJedis redis;
    private final String prefix;

    Pool(UnifiedJedis redis, Topics topics) {
        this.redis = redis;
        this.prefix = topics.prefix();
    }

    /** Decides the tickets in order. Empty if the pool is missing or partial, which is never an answer. */
    public Optional<List<Decision>> decide(StoredRound round, List<Ticket> tickets) {
        List<String> keys = PoolKeys.of(prefix, round).all();
        var decisions = new ArrayList<Decision>(tickets.size());
        for (int from = 0; from < tickets.size(); from += MAX_TICKETS_PER_CALL) {
            List<Ticket> part = tickets.subList(from, Math.min(tickets.size(), from + MAX_TICKETS_PER_CALL));
            List<?> answers = (List<?>) DECIDE.run(redis, keys, arguments(round, part));
            if (answers.isEmpty()) {
                return Optional.empty();
            }
            for (int i = 0; i < part.size(); i++) {
                decisions.add(decision(part.get(i), (String) answers.get(i)));
            }
        }
        return Optional.of(decisions);
    }

    /** Forgets the new losses among decisions that the ledger contradicted: they rest on wins that never were. */
    public void forgetLosses(StoredRound round, List<Decision> decisions) {
        String[] fields = decisions.stream()
                .filter(decision ->
                        !decision.repeat() && decision.outcome().admitted() && decision.outcome() != Outcome.WON)
                .map(decision -> field(decision.ticket()))
                .toArray(String[]::new);
        if (fields.length > 0) {
            redis.hdel(PoolKeys.of(prefix, round).losses(), fields);
        }
    }

    /** For each ticket, whether a loss is remembered. Changes nothing. */
    public List<Boolean> remembersLoss(StoredRound round, List<Ticket> tickets) {
        return redis
                .hmget(
                        PoolKeys.of(prefix, round).losses(),
                        tickets.stream().map(Pool::field).toArray(String[]::new))
                .stream()
                .map(Objects::nonNull)
                .toList();
    }

    private static List<String> arguments(StoredRound round, List<Ticket> tickets) {
        var arguments = new ArrayList<String>(1 + 3 * tickets.size());
        arguments.add(Integer.toString(round.round().maxWinsPerUser()));
        tickets.forEach(ticket -> arguments.add(field(ticket)));
        tickets.forEach(ticket -> arguments.add(ticket.request().userId()));
        tickets.forEach(ticket -> arguments.add(ticket.refusal() != null ? "-" : Integer.toString(ticket.released())));
        return arguments;
    }

    private static String field(Ticket ticket) {
        return RequestKeys.inRound(ticket.request().userId(), ticket.request().requestId());
    }

    private static Decision decision(Ticket ticket, String reply) {
        boolean repeat = reply.charAt(0) == '=';
        int start = repeat ? 1 : 0;
        Outcome outcome = switch (reply.charAt(start)) {
            case '-' -> Objects.requireNonNull(ticket.refusal());
            case 'C' -> Outcome.CAPPED;
            case 'M' -> Outcome.MISSED;
            case 'S' -> Outcome.SOLD_OUT;
            default -> Outcome.WON;
        };
        if (outcome != Outcome.WON) {
            return new Decision(ticket, outcome, repeat, 0, 0);
        }
        int colon = reply.indexOf(':');
        return new Decision(
                ticket,
                outcome,
                repeat,
                Integer.parseInt(reply, start, colon, 10),
                Integer.parseInt(reply, colon + 1, reply.length(), 10));
    }
}
