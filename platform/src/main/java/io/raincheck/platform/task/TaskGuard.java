package io.raincheck.platform.task;

import io.raincheck.contracts.Topics;
import io.raincheck.platform.task.Lease.Expectation;
import io.raincheck.platform.task.Task.State;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.exceptions.JedisException;

/**
 * Runs named work one at a time across all processes. It saves work and gives a clear "already running". It is no
 * lock to rest money on: a frozen holder loses its lease and may carry on beside the next one.
 */
@Component
public final class TaskGuard implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(TaskGuard.class);
    private static final Duration TERM = Duration.ofSeconds(5);
    private static final Duration RETRY = Duration.ofMillis(25);
    private static final Duration KEEP_RESULT = Duration.ofDays(2);

    private final UnifiedJedis redis;
    private final Clock clock;
    private final String prefix;
    private final ScheduledExecutorService renewals = Executors.newSingleThreadScheduledExecutor(work -> {
        var thread = new Thread(work, "task-leases");
        thread.setDaemon(true);
        return thread;
    });

    public TaskGuard(UnifiedJedis redis, Topics topics, Clock clock) {
        this.redis = redis;
        this.clock = clock;
        this.prefix = topics.prefix();
    }

    /** Runs work that returns the line to keep as its result. */
    public String run(String name, Duration wait, Supplier<String> work) {
        return run(name, wait, work, Function.identity());
    }

    /**
     * Runs the work once no other holder does.
     *
     * @param name such as {@code settle:rain-2000}
     * @param summary the line to keep as the task's result
     * @throws TaskRunningException if another holder is still at it after {@code wait}
     */
    public <T> T run(String name, Duration wait, Supplier<T> work, Function<T, String> summary) {
        Lease lease = begin(name, wait);
        long period = TERM.toMillis() / 5;
        var renewal = renewals.scheduleWithFixedDelay(
                () -> bestEffort(name, lease::renew), period, period, TimeUnit.MILLISECONDS);
        try {
            bestEffort(name, () -> index(name));
            T result = work.get();
            finish(name, lease, State.DONE, summary.apply(result));
            return result;
        } catch (RuntimeException e) {
            finish(name, lease, State.FAILED, Objects.toString(e.getMessage(), e.toString()));
            throw e;
        } finally {
            renewal.cancel(false);
            bestEffort(name, lease::release);
        }
    }

    private Lease begin(String name, Duration wait) {
        long deadline = System.nanoTime() + wait.toNanos();
        var lease = new Lease(redis, stateKey(name), TERM);
        while (true) {
            if (lease.acquire()) {
                if (lease.compareAndSet(Expectation.isNot(State.RUNNING), State.RUNNING, "", clock.instant(), TERM)) {
                    return lease;
                }
                lease.release();
            }
            if (System.nanoTime() - deadline >= 0 || Thread.currentThread().isInterrupted()) {
                throw new TaskRunningException(name);
            }
            LockSupport.parkNanos(RETRY.toNanos());
        }
    }

    private void finish(String name, Lease lease, State state, String result) {
        bestEffort(name, () -> {
            if (!lease.compareAndSet(Expectation.is(State.RUNNING), state, result, clock.instant(), KEEP_RESULT)) {
                log.info("Task {} lost its lease before it ended; its result is not kept", name);
            }
        });
    }

    // Work that was done must not be reported as failed because its bookkeeping was. A lease runs out by itself.
    private static void bestEffort(String name, Runnable bookkeeping) {
        try {
            bookkeeping.run();
        } catch (JedisException e) {
            log.warn("Task {} could not reach Redis: {}", name, e.toString());
        }
    }

    // A Cluster cannot be scanned in one call, so names are listed in a key of their own.
    private void index(String name) {
        Instant now = clock.instant();
        redis.zadd(indexKey(), (double) now.toEpochMilli(), name);
        redis.zremrangeByScore(indexKey(), 0, (double) now.minus(KEEP_RESULT).toEpochMilli());
    }

    /** Up to {@code limit} tasks of the last two days whose names sort after {@code after}. */
    public List<Task> list(String after, int limit) {
        return redis.zrange(indexKey(), 0, -1).stream()
                .filter(name -> name.compareTo(after) > 0)
                .sorted()
                .flatMap(name -> find(name).stream())
                .limit(limit)
                .toList();
    }

    public Optional<Task> find(String name) {
        Map<String, String> fields = redis.hgetAll(stateKey(name));
        String result = fields.getOrDefault("result", "");
        return Optional.ofNullable(fields.get("state"))
                .map(state -> new Task(
                        name,
                        State.valueOf(state),
                        result.isEmpty() ? null : result,
                        Instant.parse(Objects.requireNonNull(fields.get("changedAt")))));
    }

    String stateKey(String name) {
        return prefix + "task:{" + name + "}";
    }

    private String indexKey() {
        return prefix + "tasks";
    }

    @Override
    public void close() {
        renewals.shutdownNow();
    }
}
