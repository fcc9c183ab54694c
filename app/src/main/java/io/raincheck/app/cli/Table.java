package io.raincheck.app.cli;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Columns for a terminal. Numbers stand to the right, and no cell can move the cursor or begin a line. */
public final class Table {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u2028-\\u202E\\u2066-\\u2069]");

    private final List<List<Object>> rows = new ArrayList<>();
    private final int headers;

    /** Without titles, the table has no header. */
    public Table(String... titles) {
        headers = titles.length == 0 ? 0 : 1;
        if (headers == 1) {
            rows.add(List.of((Object[]) titles));
        }
    }

    public Table row(Object... cells) {
        rows.add(List.of(cells));
        return this;
    }

    public boolean isEmpty() {
        return rows.size() == headers;
    }

    public void print(PrintWriter out) {
        int columns = rows.stream().mapToInt(List::size).max().orElse(0);
        var widths = new int[columns];
        var numeric = new boolean[columns];
        Arrays.fill(numeric, true);
        for (int r = 0; r < rows.size(); r++) {
            for (int c = 0; c < rows.get(r).size(); c++) {
                Object cell = rows.get(r).get(c);
                widths[c] = Math.max(widths[c], width(text(cell)));
                numeric[c] &= r < headers || cell instanceof Number;
            }
        }
        for (List<Object> row : rows) {
            var line = new StringBuilder();
            for (int c = 0; c < row.size(); c++) {
                String text = text(row.get(c));
                String gap = " ".repeat(widths[c] - width(text));
                line.append(numeric[c] ? gap + text : text + gap).append("  ");
            }
            out.println(line.toString().stripTrailing());
        }
    }

    /** A cell as it is shown. Use it for any text from outside that goes to a terminal. */
    public static String text(Object cell) {
        if (cell instanceof BigDecimal decimal) {
            return String.format(Locale.ROOT, "%,." + Math.max(0, decimal.scale()) + "f", decimal);
        }
        if (cell instanceof Long || cell instanceof Integer) {
            return String.format(Locale.ROOT, "%,d", ((Number) cell).longValue());
        }
        return CONTROL.matcher(cell.toString())
                .replaceAll(control -> Matcher.quoteReplacement(
                        String.format("\\u%04x", (int) control.group().charAt(0))));
    }

    /** In a form that the commands' time options read back. */
    public static String time(Instant time, ZoneId zone) {
        return TIME.format(time.atZone(zone));
    }

    private static int width(String text) {
        return text.codePoints().map(c -> isWide(c) ? 2 : 1).sum();
    }

    // Chinese, Japanese and Korean with their punctuation, full-width forms, and emoji.
    private static boolean isWide(int c) {
        return (c >= 0x2E80 && c <= 0xD7A3) || (c >= 0xFF01 && c <= 0xFF60) || (c >= 0x1F300 && c <= 0x3FFFD);
    }
}
