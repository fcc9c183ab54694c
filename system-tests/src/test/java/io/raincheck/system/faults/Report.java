package io.raincheck.system.faults;

import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Tells how the run goes, and on closing prints the longest pauses as a Markdown table. */
final class Report implements AutoCloseable {
    private final long startedNanos = System.nanoTime();
    private final Set<String> measures = new LinkedHashSet<>();
    private final Map<Fault, List<Map<String, Duration>>> pauses = new EnumMap<>(Fault.class);
    private final List<String> notes = new ArrayList<>();

    /** Runs a step of a seed, and names the seed if it fails. */
    void attempt(long seed, Object step, Runnable work) {
        tell("seed " + seed + ": " + step);
        try {
            work.run();
        } catch (RuntimeException | AssertionError e) {
            tell("  failed: " + e.getMessage());
            throw new AssertionError(
                    "Seed %s failed at %s. Play it alone with -Dfaults.seeds=%s. The logs are in system-tests/target/logs."
                            .formatted(seed, step, seed),
                    e);
        }
    }

    void add(Fault fault, List<Lag> lags) {
        var longest = new HashMap<String, Duration>();
        for (Lag lag : lags) {
            measures.add(lag.name);
            longest.put(lag.name, lag.longest());
        }
        pauses.computeIfAbsent(fault, first -> new ArrayList<>()).add(longest);
        tell("  paused "
                + lags.stream()
                        .map(lag -> lag.name + " " + seconds(lag.longest()))
                        .toList());
    }

    void note(String line) {
        notes.add(line);
    }

    @Override
    public void close() {
        var lines = new ArrayList<>(List.of("", "Longest pause after each kind of fault:", ""));
        lines.add(row("Fault", "Times", measures.stream()));
        lines.add(row("---", "--:", Collections.nCopies(measures.size(), "--:").stream()));
        pauses.forEach((fault, strikes) -> lines.add(
                row("`" + fault + "`", strikes.size(), measures.stream().map(measure -> longest(strikes, measure)))));
        lines.add("");
        notes.forEach(note -> lines.add("- " + note));
        lines.add("- " + seconds(Duration.ofNanos(System.nanoTime() - startedNanos)) + " in all");
        System.out.println(String.join("\n", lines) + "\n");
    }

    private static String longest(List<Map<String, Duration>> strikes, String measure) {
        return strikes.stream()
                .flatMap(strike -> Stream.ofNullable(strike.get(measure)))
                .max(Duration::compareTo)
                .map(Report::seconds)
                .orElse("");
    }

    private static String row(String first, Object second, Stream<String> rest) {
        return "| " + first + " | " + second + " | " + String.join(" | ", rest.toList()) + " |";
    }

    private static String seconds(Duration time) {
        return String.format(Locale.ROOT, "%.1f s", (double) time.toMillis() / 1000);
    }

    void tell(String line) {
        System.out.println(LocalTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.MILLIS) + " " + line);
    }
}
