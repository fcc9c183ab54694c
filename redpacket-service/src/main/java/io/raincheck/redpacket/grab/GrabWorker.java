package io.raincheck.redpacket.grab;

import io.raincheck.contracts.Topics;
import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.platform.kafka.Publisher;
import io.raincheck.platform.kafka.Received;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/**
 * Answers a batch of requests: Redis decides, PostgreSQL confirms, Kafka announces. A fault is never an answer. It
 * waits for no round: what it cannot answer now, it sets aside.
 */
@Component
final class GrabWorker {
    /** The second pass answers what a duplicate, or a change to the round, overtook in the first. */
    private static final int PASSES = 2;

    private final Pass.Parts parts;
    private final WaitingRequests waiting;
    private final Publisher publisher;
    private final Topics topics;
    private final Clock clock;

    GrabWorker(Pass.Parts parts, WaitingRequests waiting, Publisher publisher, Topics topics, Clock clock) {
        this.parts = parts;
        this.waiting = waiting;
        this.publisher = publisher;
        this.topics = topics;
        this.clock = clock;
    }

    /** Returns the results, once the broker has them all. The requests without one are set aside. */
    List<GrabResult> answer(List<Received<GrabRequest>> batch) {
        var announced = new ArrayList<GrabResult>(batch.size());
        Queue<Runnable> steps = steps(batch, results -> {
            publisher.publish(topics.grabResults(), results);
            announced.addAll(results);
        });
        while (!steps.isEmpty()) {
            steps.remove().run();
        }
        return announced;
    }

    /** The work on a batch, to be run in order. A step may add more steps. */
    Queue<Runnable> steps(List<Received<GrabRequest>> batch, Consumer<List<GrabResult>> announce) {
        var steps = new ArrayDeque<Runnable>();
        plan(steps, batch, PASSES, announce);
        return steps;
    }

    private void plan(
            Queue<Runnable> steps, List<Received<GrabRequest>> left, int passes, Consumer<List<GrabResult>> announce) {
        if (left.isEmpty()) {
            return;
        }
        if (passes == 0) {
            steps.add(() -> waiting.add(left));
            return;
        }
        var pass = new Pass(parts, left, clock.instant().truncatedTo(ChronoUnit.MILLIS));
        steps.addAll(pass.steps());
        steps.add(() -> {
            announce.accept(pass.results());
            plan(steps, pass.unanswered(), passes - 1, announce);
        });
    }
}
