package io.raincheck.producer.importing;

import io.raincheck.contracts.Ids;
import io.raincheck.platform.text.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/** Passes on the openids among one file's rows, and names the lines that have none. */
final class SubscriberRows {
    static final int MAX_ROWS = 2_000_000;

    private static final int MAX_REJECTIONS_NAMED = 1_000;
    private static final int MAX_QUOTED = 40;
    /** What exports and footers leave in a column. Each has the form of an id. */
    private static final Set<String> NOT_USERS =
            Set.of("null", "none", "nan", "na", "undefined", "total", "totals", "sum", "-", "--");

    record Rejection(long line, String code, Phrase reason) {}

    private final Consumer<String> openids;
    private final List<Rejection> rejections = new ArrayList<>();
    private long rows;
    private long rejectedCount;

    SubscriberRows(Consumer<String> openids) {
        this.openids = openids;
    }

    /** Takes a line's cell from the column of openids, whose heading may be empty. */
    void take(long line, String cell, String heading) {
        if (++rows > MAX_ROWS) {
            throw Phrase.invalid("", "TOO_MANY_ROWS", MAX_ROWS);
        }
        if (cell.isEmpty()) {
            reject(line, Phrase.of("OPENID_MISSING"));
        } else if (cell.equalsIgnoreCase(heading)) {
            // Files that were joined end to end repeat their header.
            rows--;
        } else if (!Ids.isName(cell)) {
            String start = cell.length() > MAX_QUOTED ? cell.substring(0, cell.offsetByCodePoints(0, 20)) + "…" : cell;
            reject(line, Phrase.of("NOT_AN_OPENID", start));
        } else if (NOT_USERS.contains(cell.toLowerCase(Locale.ROOT))) {
            reject(line, Phrase.of("NOT_A_USER", cell));
        } else {
            openids.accept(cell);
        }
    }

    /** The first of the rejected lines. */
    List<Rejection> rejections() {
        return rejections;
    }

    long rejectedCount() {
        return rejectedCount;
    }

    private void reject(long line, Phrase reason) {
        if (rejectedCount++ < MAX_REJECTIONS_NAMED) {
            rejections.add(new Rejection(line, reason.code(), reason));
        }
    }
}
