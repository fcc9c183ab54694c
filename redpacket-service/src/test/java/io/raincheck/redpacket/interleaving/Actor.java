package io.raincheck.redpacket.interleaving;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

/** A thread of the service, run one step at a time. */
final class Actor {
    private final String name;
    private final Supplier<List<Runnable>> nextJob;
    private final Deque<Runnable> steps = new ArrayDeque<>();

    Actor(String name, Supplier<List<Runnable>> nextJob) {
        this.name = name;
        this.nextJob = nextJob;
    }

    /** Takes the next step of its job, or of a new job if there is one. */
    void step() {
        if (steps.isEmpty()) {
            steps.addAll(nextJob.get());
        }
        if (!steps.isEmpty()) {
            steps.remove().run();
        }
    }

    void finishJob() {
        do {
            step();
        } while (!steps.isEmpty());
    }

    void crash() {
        steps.clear();
    }

    @Override
    public String toString() {
        return name + " (" + steps.size() + " steps left)";
    }
}
