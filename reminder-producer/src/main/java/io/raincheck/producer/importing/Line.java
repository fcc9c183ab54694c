package io.raincheck.producer.importing;

import java.util.List;
import java.util.regex.Pattern;

/** A row of a file, with the number under which an editor or a spreadsheet shows it. */
record Line(long number, List<String> cells) {
    // Spaces of any kind, and the marks with which people and exports force a spreadsheet to keep a value as text.
    private static final Pattern WRAPPING = Pattern.compile("[\\p{Z}\\p{C}'\"`=]");

    /** The cell's value, bare; empty if the row is shorter. */
    String cell(int column) {
        String cell = column < cells.size() ? cells.get(column) : "";
        int start = 0;
        int end = cell.length();
        while (start < end && isWrapping(cell.charAt(start))) {
            start++;
        }
        while (start < end && isWrapping(cell.charAt(end - 1))) {
            end--;
        }
        return cell.substring(start, end);
    }

    boolean isBlank() {
        for (int column = 0; column < cells.size(); column++) {
            if (!cell(column).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    private static boolean isWrapping(char c) {
        return !Character.isLetterOrDigit(c)
                && WRAPPING.matcher(String.valueOf(c)).matches();
    }
}
