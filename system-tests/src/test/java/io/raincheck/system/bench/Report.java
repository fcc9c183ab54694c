package io.raincheck.system.bench;

import io.raincheck.contracts.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Collects the figures, and writes their medians, spread and ratios. */
final class Report {
    record Series(
            String work,
            String contender,
            String unit,
            int size,
            double median,
            double min,
            double max,
            List<Double> runs) {}

    record Ratio(String work, String contender, String beside, double ratio) {}

    record Fact(String name, double value, String unit) {}

    private record Key(String work, String contender) {}

    private final Map<Key, Series> series = new LinkedHashMap<>();
    private final List<Ratio> ratios = new ArrayList<>();
    private final List<Fact> facts = new ArrayList<>();
    private final Stopwatch sinceStart = new Stopwatch();

    void add(String work, String contender, String unit, int size, double figure) {
        series.compute(new Key(work, contender), (key, before) -> {
            var runs = new ArrayList<>(before == null ? List.<Double>of() : before.runs());
            runs.add(figure);
            return new Series(
                    work, contender, unit, size, median(runs), Collections.min(runs), Collections.max(runs), runs);
        });
    }

    /** Adds the ratio of two medians, if both contenders took part. */
    void compare(String work, String contender, String beside) {
        Series first = series.get(new Key(work, contender));
        Series second = series.get(new Key(work, beside));
        if (first != null && second != null) {
            ratios.add(new Ratio(work, contender, beside, first.median() / second.median()));
        }
    }

    void note(String name, double value, String unit) {
        progress(name, value, unit);
        facts.add(new Fact(name, value, unit));
    }

    void progress(String name, double value, String unit) {
        System.err.printf("%4.0f s  %s: %s %s%n", sinceStart.seconds(), name, number(value), unit);
    }

    String markdown() {
        var text = new StringBuilder();
        table(
                text,
                List.of("Work", "Contender", "Size", "Median", "Lowest", "Highest", "Unit"),
                series.values().stream()
                        .map(row -> List.of(
                                row.work(),
                                row.contender(),
                                number(row.size()),
                                number(row.median()),
                                number(row.min()),
                                number(row.max()),
                                row.unit()))
                        .toList());
        table(
                text,
                List.of("Work", "Contender", "Compared with", "Ratio"),
                ratios.stream()
                        .map(row -> List.of(row.work(), row.contender(), row.beside(), number(row.ratio()) + "×"))
                        .toList());
        table(
                text,
                List.of("Measured once", "Value", "Unit"),
                facts.stream()
                        .map(row -> List.of(row.name(), number(row.value()), row.unit()))
                        .toList());
        return text.toString();
    }

    String json() {
        var all = new LinkedHashMap<String, Object>();
        all.put("cores", Runtime.getRuntime().availableProcessors());
        all.put("java", Runtime.version().toString());
        all.put("series", series.values());
        all.put("ratios", ratios);
        all.put("facts", facts);
        return Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(all);
    }

    static String number(double value) {
        return String.format(Locale.ROOT, value >= 100 ? "%,.0f" : value >= 10 ? "%.1f" : "%.2f", value);
    }

    private static double median(List<Double> runs) {
        List<Double> sorted = runs.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    private static void table(StringBuilder text, List<String> heads, List<List<String>> rows) {
        if (!rows.isEmpty()) {
            text.append("\n| ").append(String.join(" | ", heads)).append(" |\n");
            text.append("|---".repeat(heads.size())).append("|\n");
            rows.forEach(
                    row -> text.append("| ").append(String.join(" | ", row)).append(" |\n"));
        }
    }
}
