package io.raincheck.system.faults;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.stream.LongStream;

/** The run's options, which are system properties under {@code faults.}. */
record Options(Properties properties) {

    /** Numbers from 1 and ranges, such as {@code 1-4,17}. */
    List<Long> seeds(String otherwise) {
        return parts("seeds", otherwise).stream()
                .flatMap(range -> {
                    String[] ends = range.split("-", 2);
                    long first = positive("seeds", ends[0]);
                    long last = positive("seeds", ends[ends.length - 1]);
                    if (last < first) {
                        throw new IllegalArgumentException("-Dfaults.seeds has a range that runs backwards: " + range);
                    }
                    return LongStream.rangeClosed(first, last).boxed();
                })
                .distinct()
                .toList();
    }

    /** Those of the possible kinds that are asked for, which may be none. */
    List<Fault> kinds(Set<Fault> possible) {
        List<String> known = Arrays.stream(Fault.values()).map(Fault::name).toList();
        List<String> asked = parts("kinds", String.join(",", known)).stream()
                .map(name -> name.toUpperCase(Locale.ROOT).replace('-', '_'))
                .toList();
        if (!known.containsAll(asked)) {
            throw new IllegalArgumentException("-Dfaults.kinds takes some of " + known + ", not " + asked);
        }
        return possible.stream().filter(kind -> asked.contains(kind.name())).toList();
    }

    int number(String name, int otherwise) {
        return positive(name, properties.getProperty("faults." + name, Integer.toString(otherwise)));
    }

    private List<String> parts(String name, String otherwise) {
        return List.of(
                properties.getProperty("faults." + name, otherwise).strip().split("\\s*,\\s*", -1));
    }

    private static int positive(String name, String text) {
        if (!text.matches("[1-9][0-9]{0,8}")) {
            throw new IllegalArgumentException("-Dfaults." + name + " takes whole numbers from 1, not '" + text + "'");
        }
        return Integer.parseInt(text);
    }
}
