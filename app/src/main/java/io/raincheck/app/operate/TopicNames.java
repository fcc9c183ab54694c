package io.raincheck.app.operate;

import java.util.Iterator;
import java.util.List;

/** The consumed topics without their prefix, for help and completion. */
final class TopicNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
        // Spelt out, since making the topics would start Jackson for every command's help.
        return List.of(
                        "grab.requests",
                        "grab.results",
                        "rounds",
                        "round.stats",
                        "round.timeline",
                        "reminder.due",
                        "reminder.status")
                .iterator();
    }
}
