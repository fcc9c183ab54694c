package io.raincheck.producer.importing;

import io.raincheck.contracts.Ids;
import io.raincheck.platform.text.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a table keeps its openids, as told from its first rows.
 *
 * @param columns the candidates, from 0; more than one makes the table ambiguous
 * @param firstLine the first line of data
 * @param heading the column's heading, or empty
 */
record Layout(Evidence evidence, List<Integer> columns, long firstLine, String heading) {
    static final int SAMPLE_ROWS = 200;

    /** What points to a column, strongest first. */
    enum Evidence {
        NAMED,
        HEADING,
        SHAPE,
        PART_OF_HEADING,
        INITIAL,
        ONLY_IDS
    }

    private static final Pattern AS_WECHAT_ISSUES = Pattern.compile("o[A-Za-z0-9_-]{27}");
    private static final Pattern HEADING_MARKS = Pattern.compile("[\\s_#*-]");
    private static final Pattern PART_OF_HEADING = Pattern.compile("[^\\d,;|]*openid[^\\d,;|]*");
    private static final Pattern WORD = Pattern.compile("[A-Z][A-Z_-]*|[A-Za-z][a-z_-]*([A-Z][a-z_-]+)*(ID)?");

    /**
     * @param sample the first rows that are not blank
     * @param named the user's choice of column: a heading, or a number from 1
     */
    static Optional<Layout> of(List<Line> sample, @Nullable String named) {
        if (named == null) {
            return byHeading(sample, Evidence.HEADING, cell -> plain(cell).equals("openid"))
                    .or(() -> byHeading(sample, Evidence.PART_OF_HEADING, Layout::mentionsOpenid)
                            .filter(layout -> layout.mostlyHolds(sample, Ids::isName))
                            .map(layout -> layout.withRivals(sample)))
                    .or(() -> byValues(sample, Evidence.SHAPE, AS_WECHAT_ISSUES.asMatchPredicate()))
                    .or(() -> byValues(sample, Evidence.INITIAL, cell -> cell.startsWith("o") && Ids.isName(cell)))
                    .or(() -> byValues(sample, Evidence.ONLY_IDS, Layout::isIdWithALetter));
        }
        if (!named.matches("[1-9][0-9]{0,3}")) {
            return byHeading(sample, Evidence.NAMED, cell -> plain(cell).equals(plain(named)));
        }
        int column = Integer.parseInt(named) - 1;
        return Optional.of(headless(sample, Evidence.NAMED, List.of(column)))
                .filter(layout -> sample.stream().anyMatch(line -> Ids.isName(line.cell(column))));
    }

    /** The one column, or an error that says how to choose. */
    int column() {
        if (columns.size() > 1) {
            throw Phrase.invalid(
                    "column",
                    "COLUMN_AMBIGUOUS",
                    columns.stream().map(column -> column + 1).toList());
        }
        return columns.get(0);
    }

    /** How many of the sample's rows this layout finds an id in. */
    long idsIn(List<Line> sample) {
        return data(sample).stream()
                .filter(line -> Ids.isName(line.cell(columns.get(0))))
                .count();
    }

    /** A heading such as "referrer's openid" does not rule out the other columns that hold openids. */
    private Layout withRivals(List<Line> sample) {
        var candidates = new TreeSet<>(columns);
        byValues(data(sample), Evidence.SHAPE, AS_WECHAT_ISSUES.asMatchPredicate())
                .ifPresent(shaped -> candidates.addAll(shaped.columns));
        return new Layout(evidence, List.copyOf(candidates), firstLine, heading);
    }

    private List<Line> data(List<Line> sample) {
        return sample.stream().filter(line -> line.number() >= firstLine).toList();
    }

    private boolean mostlyHolds(List<Line> sample, Predicate<String> value) {
        List<Line> data = data(sample);
        return data.isEmpty() || columns.stream().anyMatch(column -> mostly(data, column, value));
    }

    private static Optional<Layout> byHeading(List<Line> sample, Evidence evidence, Predicate<String> isHeading) {
        Layout found = null;
        for (Line line : sample) {
            List<Integer> columns = IntStream.range(0, line.cells().size())
                    .filter(column -> isHeading.test(line.cell(column)))
                    .boxed()
                    .toList();
            if (!columns.isEmpty()) {
                found = new Layout(evidence, columns, line.number() + 1, line.cell(columns.get(0)));
            } else if (found != null && Ids.isName(line.cell(found.columns.get(0)))) {
                // Only now is it sure to be the header: a title above that may mention openids too.
                break;
            }
        }
        return Optional.ofNullable(found);
    }

    private static Optional<Layout> byValues(List<Line> sample, Evidence evidence, Predicate<String> value) {
        var columns = new ArrayList<Integer>();
        int width = sample.stream().mapToInt(line -> line.cells().size()).max().orElse(0);
        for (int column = 0; column < width; column++) {
            if (mostly(sample, column, value)) {
                columns.add(column);
            }
        }
        return columns.isEmpty() ? Optional.empty() : Optional.of(headless(sample, evidence, columns));
    }

    /** Words above values that are not words, such as "user" above "o6_bmjr", are a title or a heading. */
    private static Layout headless(List<Line> sample, Evidence evidence, List<Integer> columns) {
        String heading = "";
        long firstLine = 0;
        for (Line line : sample) {
            String cell = line.cell(columns.get(0));
            if (!Ids.isName(cell) || WORD.matcher(cell).matches()) {
                boolean mayBeMistypedId = cell.startsWith("o") && !mentionsOpenid(cell);
                if (mayBeMistypedId) {
                    return new Layout(evidence, columns, firstLine, heading);
                }
                heading = cell;
                firstLine = line.number() + 1;
            } else {
                return new Layout(evidence, columns, firstLine, heading);
            }
        }
        return new Layout(evidence, columns, 0, "");
    }

    private static boolean mostly(List<Line> lines, int column, Predicate<String> value) {
        long matches =
                lines.stream().filter(line -> value.test(line.cell(column))).count();
        return matches > 0 && matches * 2 >= lines.size();
    }

    /** Digits alone are far likelier to be phone numbers, row numbers or dates. */
    private static boolean isIdWithALetter(String cell) {
        return Ids.isName(cell) && cell.chars().anyMatch(Character::isLetter);
    }

    private static boolean mentionsOpenid(String cell) {
        return !AS_WECHAT_ISSUES.matcher(cell).matches()
                && PART_OF_HEADING.matcher(plain(cell)).matches();
    }

    private static String plain(String heading) {
        return HEADING_MARKS.matcher(heading).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
