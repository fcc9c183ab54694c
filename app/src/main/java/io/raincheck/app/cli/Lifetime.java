package io.raincheck.app.cli;

import java.io.PrintWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;

/** What a long-running command has started. It stops in reverse order: on close, on Ctrl-C and on SIGTERM. */
public final class Lifetime implements AutoCloseable {
    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private final CountDownLatch ended = new CountDownLatch(1);
    private final PrintWriter out;
    private volatile boolean ending;

    public Lifetime(PrintWriter out) {
        this.out = out;
        Runtime.getRuntime().addShutdownHook(new Thread(this::interrupt, "shutdown"));
    }

    /** A signal that comes meanwhile waits for the start, so that nothing is left half started. */
    public synchronized <T extends AutoCloseable> T start(Supplier<T> start) {
        if (ending) {
            throw new CommandFailure("stopped before it was ready.");
        }
        T thing = start.get();
        started.push(thing);
        return thing;
    }

    public boolean ending() {
        return ending;
    }

    public void awaitEnd() throws InterruptedException {
        ended.await();
    }

    private void interrupt() {
        if (ended.getCount() > 0) {
            ending = true;
            out.println("Stopping.");
            close();
            out.println("Stopped.");
        }
    }

    @Override
    public synchronized void close() {
        while (!started.isEmpty()) {
            try {
                started.pop().close();
            } catch (Exception e) {
                out.println("Something did not stop cleanly: " + e);
            }
        }
        ended.countDown();
    }
}
