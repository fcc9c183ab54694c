package io.raincheck.redpacket.grab;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.platform.kafka.Received;
import io.raincheck.redpacket.Service;
import io.raincheck.redpacket.pool.PoolKeeper;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;

/** Lets the tests of other packages step the worker. */
public final class Worker {
    private static final int MAX_LOADS = 3;

    private Worker() {}

    /** Answers the whole batch: it also loads the pools that are needed, and answers what was set aside for them. */
    public static List<GrabResult> answer(Service service, List<Received<GrabRequest>> batch) {
        var results = new ArrayList<>(answerAtOnce(service, batch));
        for (int loads = 0; results.size() < batch.size() && loads < MAX_LOADS; loads++) {
            batch.stream()
                    .map(received -> received.value().roundId())
                    .distinct()
                    .forEach(service.bean(PoolKeeper.class)::tend);
            results.addAll(answerWaiting(service));
        }
        return results;
    }

    public static List<GrabResult> answerAtOnce(Service service, List<Received<GrabRequest>> batch) {
        return service.bean(GrabWorker.class).answer(batch);
    }

    /** Answers what was set aside, until nothing more can be answered. */
    public static List<GrabResult> answerWaiting(Service service) {
        var results = new ArrayList<GrabResult>();
        int before;
        do {
            before = results.size();
            for (Queue<Runnable> steps : waitingSteps(service, results::addAll)) {
                while (!steps.isEmpty()) {
                    steps.remove().run();
                }
            }
        } while (results.size() > before);
        return results;
    }

    public static Queue<Runnable> steps(
            Service service, List<Received<GrabRequest>> batch, Consumer<List<GrabResult>> announce) {
        return service.bean(GrabWorker.class).steps(batch, announce);
    }

    /** The work on requests that were set aside, and then their removal. */
    public static List<Queue<Runnable>> waitingSteps(Service service, Consumer<List<GrabResult>> announce) {
        WaitingRequests waiting = service.bean(WaitingRequests.class);
        WaitingRequests.Taken taken = waiting.take();
        return taken.requests().isEmpty()
                ? List.of()
                : List.of(
                        steps(service, taken.requests(), announce),
                        new ArrayDeque<>(List.of(() -> waiting.remove(taken))));
    }

    public static void learnSoldOutRounds(Service service) {
        service.bean(SoldOutRounds.class).learn();
    }
}
