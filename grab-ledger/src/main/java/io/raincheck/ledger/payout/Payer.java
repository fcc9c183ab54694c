package io.raincheck.ledger.payout;

import io.micrometer.core.instrument.MeterRegistry;
import io.raincheck.contracts.payout.PayoutState;
import io.raincheck.platform.dispatch.Callers;
import io.raincheck.platform.dispatch.HttpReply;
import io.raincheck.platform.dispatch.Pacer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Sends due payouts to the wallet, many at a time, and records the replies in batches. One thread runs its passes. */
final class Payer {
    private static final int MAX_CLAIM = 500;
    private static final Duration LEASE_MARGIN = Duration.ofSeconds(2);
    private static final Duration REST_WHEN_NONE_DUE = Duration.ofMillis(100);
    private static final Duration GRACE = Duration.ofSeconds(3);
    private static final HttpReply BROKEN = new HttpReply.Lost("the call ended in an exception");

    private final PayoutQueue queue;
    private final Wallet wallet;
    private final Pacer pacer;
    private final Executor callers;
    private final Breaker breaker;
    private final Duration lease;
    private final MeterRegistry meters;
    private final Clock clock;
    // Bounded by the in-flight limit: a call keeps its permit until its reply is recorded.
    private final BlockingQueue<Attempt> ended = new LinkedBlockingQueue<>();
    private final List<Attempt> unrecorded = new ArrayList<>();
    private Instant restUntil = Instant.MIN;

    Payer(PayoutQueue queue, WalletSettings settings, MeterRegistry meters, Clock clock) {
        this.queue = queue;
        this.wallet = new Wallet(settings, clock);
        this.pacer = new Pacer(clock, settings.inFlight(), settings.rate());
        this.callers = Callers.upTo(settings.inFlight(), "payout-call");
        this.breaker = new Breaker(pacer, clock);
        this.lease = settings.timeout().plus(LEASE_MARGIN);
        this.meters = meters;
        this.clock = clock;
    }

    void pass() {
        recordEnded();
        if (!clock.instant().isBefore(restUntil)) {
            sendDue();
        }
    }

    Optional<String> pauseReason() {
        return pacer.pauseReason();
    }

    /** Waits a little for the calls in flight, so that a clean stop sends nothing again. */
    void finish() throws InterruptedException {
        long deadline = System.nanoTime() + GRACE.toNanos();
        while (unrecorded.size() < pacer.inFlight()) {
            Attempt attempt = ended.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            if (attempt == null) {
                break;
            }
            unrecorded.add(attempt);
        }
        recordEnded();
    }

    private void recordEnded() {
        ended.drainTo(unrecorded);
        if (unrecorded.isEmpty()) {
            return;
        }
        queue.record(unrecorded);
        for (Attempt attempt : unrecorded) {
            pacer.finished();
            breaker.observe(attempt);
            PayoutState verdict = attempt.verdict();
            meters.counter("raincheck.wallet.calls", "result", verdict == null ? "FAILED" : verdict.name())
                    .increment();
        }
        unrecorded.clear();
    }

    private void sendDue() {
        int permits = pacer.take(MAX_CLAIM);
        if (permits == 0) {
            return;
        }
        List<Payout> due = List.of();
        try {
            due = breaker.choose(skipped -> queue.claim(permits, lease, skipped));
        } finally {
            pacer.giveBack(permits - due.size());
        }
        due.forEach(payout -> callers.execute(() -> call(payout)));
        if (due.size() < permits) {
            restUntil = clock.instant().plus(REST_WHEN_NONE_DUE);
        }
    }

    private void call(Payout payout) {
        HttpReply reply = BROKEN;
        try {
            reply = wallet.pay(payout);
        } finally {
            ended.add(new Attempt(payout, reply));
        }
    }
}
