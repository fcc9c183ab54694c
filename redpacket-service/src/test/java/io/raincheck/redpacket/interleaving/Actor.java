package io.raincheck.redpacket.interleaving;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.function.Supplier;

/** A thread of the service, run one step at a time. */
final class Actor {
    private final String name;
    private final Supplier<List<Queue<Runnable>>> nextJob;

    /** The parts of its job, in order. A step may add steps to its own part. */
    private final Deque<Queue<Runnable>> parts = new ArrayDeque<>();

    Actor(String name, Supplier<List<Queue<Runnable>>> nextJob) {
        this.name = name;
        this.nextJob = nextJob;
    }

    static Queue<Runnable> part(List<Runnable> steps) {
        return new ArrayDeque<>(steps);
    }

    /** Takes the next step of its job, or of a new job if there is one. */
    void step() {
        if (parts.isEmpty()) {
            nextJob.get().stream().filter(part -> !part.isEmpty()).forEach(parts::add);
        }
        if (!parts.isEmpty()) {
            parts.element().remove().run();
            parts.removeIf(Queue::isEmpty);
        }
    }

    void finishJob() {
        do {
            step();
        } while (!parts.isEmpty());
    }

    void crash() {
        parts.clear();
    }

    @Override
    public String toString() {
        return name + " (" + parts.stream().mapToInt(Queue::size).sum() + " steps left)";
    }
}
