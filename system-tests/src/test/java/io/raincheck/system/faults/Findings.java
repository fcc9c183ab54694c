package io.raincheck.system.faults;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What is wrong with one round or sale: each kind of wrong once, with how often it was seen and the first example. */
final class Findings {
    private record Seen(Object example, long times) {}

    private final String subject;
    private final Map<String, Seen> kinds = new LinkedHashMap<>();

    Findings(String subject) {
        this.subject = subject;
    }

    synchronized void add(String wrong, Object example) {
        kinds.merge(wrong, new Seen(example, 1), (first, next) -> new Seen(first.example(), first.times() + 1));
    }

    void expect(String wrong, Object expected, Object actual) {
        if (!Objects.equals(expected, actual)) {
            add(wrong, "expected " + expected + ", found " + actual);
        }
    }

    synchronized List<String> list() {
        return kinds.entrySet().stream()
                .map(kind -> "%s: %s (%s×): %s"
                        .formatted(
                                subject,
                                kind.getKey(),
                                kind.getValue().times(),
                                kind.getValue().example()))
                .toList();
    }
}
