package io.raincheck.system.faults;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Repeats a step on a thread of its own. Closing it waits for the step in hand, and throws what a step threw. */
final class Loop implements AutoCloseable {
    private final CompletableFuture<Void> ended;
    private volatile boolean stopping;

    Loop(String name, Duration rest, Runnable step) {
        Runnable steps = () -> {
            while (!stopping) {
                step.run();
                Waits.pass(rest);
            }
        };
        ended = CompletableFuture.runAsync(steps, work -> {
            var thread = new Thread(work, name);
            thread.setDaemon(true);
            thread.start();
        });
    }

    @Override
    public void close() {
        stopping = true;
        ended.join();
    }
}
