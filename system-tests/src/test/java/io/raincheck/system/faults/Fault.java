package io.raincheck.system.faults;

import io.raincheck.sandbox.wallet.Behaviour;
import io.raincheck.system.harness.Program;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import redis.clients.jedis.Jedis;

/** The kinds of fault. Each breaks something, and returns once it has put back what the product cannot. */
enum Fault {
    KILL_WORKER(strike -> kill(strike, Job.WORKER)),
    FREEZE_WORKER(strike -> freeze(strike, Job.WORKER)),
    KILL_STREAMS(strike -> kill(strike, Job.STREAMS)),
    FREEZE_STREAMS(strike -> freeze(strike, Job.STREAMS)),
    REDIS_WIPED(strike -> strike.site.redis.onMaster(Jedis::flushAll)),
    REDIS_ROLLED_BACK(Fault::rollRedisBack),
    REDIS_KEY_LOST(Fault::loseAKey),
    REDIS_FAILOVER(strike -> strike.site.redis.failOver()),
    POSTGRES_RESTART(Fault::restartPostgres),
    BROKER_RESTART(Fault::restartBroker),
    REDIS_REPLY_CUT(strike -> cut(strike, strike.site.redis.link(), Fault::namesAUser, reply -> true)),
    POSTGRES_REPLY_CUT(
            strike -> cut(strike, strike.site.postgresLink, Fault::namesAUser, reply -> reply.contains("COMMIT"))),
    BROKER_REPLY_CUT(strike -> cut(strike, strike.site.brokerLink, Fault::producesOrCommits, reply -> true)),
    REWIND_WORKERS(strike -> rewind(strike, Job.WORKER)),
    REWIND_STREAMS(strike -> rewind(strike, Job.STREAMS)),
    WALLET_ERRATIC(strike -> upsetWallet(strike, List.of(Behaviour.values()))),
    WALLET_DOWN(strike -> upsetWallet(strike, List.of(Behaviour.DROP, Behaviour.FAIL))),
    KILL_PRODUCER(strike -> kill(strike, Job.PRODUCER)),
    FREEZE_PRODUCER(strike -> freeze(strike, Job.PRODUCER)),
    KILL_NOTIFIER(strike -> kill(strike, Job.NOTIFIER)),
    FREEZE_NOTIFIER(strike -> freeze(strike, Job.NOTIFIER)),
    WECHAT_BUSY(Fault::answerOnlyMinusOne),
    TOKEN_REVOKED(strike -> strike.site.installation.wechat().revokeTokens());

    static final Set<Fault> OF_GRABS = EnumSet.range(KILL_WORKER, WALLET_DOWN);
    static final Set<Fault> OF_REMINDERS = EnumSet.range(KILL_PRODUCER, TOKEN_REVOKED);

    private static final int CUTS = 5;
    private static final int MOST_RECORDS_REWOUND = 15_000;
    private static final int KAFKA_PRODUCE = 0;
    private static final int KAFKA_END_TRANSACTION = 26;

    @SuppressWarnings("ImmutableEnumChecker") // The actions hold no state.
    private final Consumer<Strike> action;

    Fault(Consumer<Strike> action) {
        this.action = action;
    }

    void inflict(Strike strike) {
        action.accept(strike);
    }

    /** After these a request that lost may be decided anew. */
    boolean losesRedisData() {
        return EnumSet.range(REDIS_WIPED, REDIS_FAILOVER).contains(this);
    }

    boolean strikesAProducer() {
        return this == KILL_PRODUCER || this == FREEZE_PRODUCER;
    }

    private static void kill(Strike strike, Job job) {
        strike.site.crew.oldest(job).killAndRestart();
    }

    /** The other process must do all the work before this one wakes with what it had in hand. */
    private static void freeze(Strike strike, Job job) {
        Program victim = strike.site.crew.oldest(job).program();
        victim.freeze();
        try {
            strike.hold(7_000, 10_000);
            strike.awaitCaughtUp();
        } finally {
            victim.thaw();
        }
    }

    private static void rollRedisBack(Strike strike) {
        strike.site.redis.onMaster(Jedis::save);
        strike.hold(300, 1_000);
        strike.awaitCaughtUp();
        strike.site.redis.crash();
    }

    /** Picks by the last word of a key's name, which is the same in every run. A sold-out pool has no packets. */
    private static void loseAKey(Strike strike) {
        var words = new ArrayList<>(List.of("counts", "packets", "wins", "users", "losses"));
        Collections.shuffle(words, strike.random);
        strike.site.redis.onMaster(redis -> redis.unlink(words.stream()
                .flatMap(word -> redis.keys("*pool:{" + strike.subject + "}:*:" + word).stream())
                .findFirst()
                .orElseThrow()));
    }

    private static void restartPostgres(Strike strike) {
        strike.site.postgres.kill();
        strike.hold(0, 1_000);
        strike.site.postgres.start();
    }

    private static void restartBroker(Strike strike) {
        strike.site.broker.stop();
        strike.hold(0, 1_000);
        strike.site.broker.start();
    }

    private static void cut(Strike strike, Link link, Predicate<String> command, Predicate<String> reply) {
        for (int i = 0; i < CUTS; i++) {
            link.cut(command, reply);
            strike.hold(0, 200);
        }
    }

    private static boolean namesAUser(String command) {
        return command.contains(RoundPlan.USER);
    }

    /** A request starts with four bytes of length and two that say what it asks. */
    private static boolean producesOrCommits(String request) {
        return request.contains("producer")
                && request.charAt(4) == 0
                && (request.charAt(5) == KAFKA_PRODUCE || request.charAt(5) == KAFKA_END_TRANSACTION);
    }

    private static void rewind(Strike strike, Job job) {
        List<Program> group =
                strike.site.crew.doing(job).stream().map(Crew.Member::program).toList();
        group.forEach(Program::freeze);
        try {
            strike.site.groups.rewind(
                    job, () -> strike.random.nextInt(MOST_RECORDS_REWOUND / 10, MOST_RECORDS_REWOUND));
        } finally {
            group.forEach(Program::thaw);
        }
    }

    private static void upsetWallet(Strike strike, List<Behaviour> ways) {
        var choice = new Random(strike.random.nextLong());
        strike.site.wallet.misbehave(
                Duration.ofMillis(strike.random.nextInt(200)), () -> ways.get(choice.nextInt(ways.size())));
        strike.hold(1_500, 3_000);
        strike.site.wallet.recover();
    }

    private static void answerOnlyMinusOne(Strike strike) {
        var switches = strike.site.installation.wechat().switches();
        switches.sendError = -1;
        strike.hold(1_000, 2_000);
        switches.sendError = 0;
    }
}
