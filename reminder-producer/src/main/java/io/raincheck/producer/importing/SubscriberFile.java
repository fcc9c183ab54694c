package io.raincheck.producer.importing;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.raincheck.contracts.InvalidValueException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.jspecify.annotations.Nullable;

/** Finds the column of openids in a CSV or xlsx file, and hands on its cells. */
final class SubscriberFile {
    private record Reading(Table table, Layout layout, long idsInSample) {}

    private final @Nullable String column;
    private final @Nullable String sheet;
    private final SubscriberRows rows;

    /** The column and the sheet are needed only where the file leaves a doubt. */
    SubscriberFile(@Nullable String column, @Nullable String sheet, SubscriberRows rows) {
        this.column = column;
        this.sheet = sheet;
        this.rows = rows;
    }

    void read(Path file) throws IOException {
        byte[] magic = new byte[8];
        try (InputStream bytes = Files.newInputStream(file)) {
            if (bytes.readNBytes(magic, 0, magic.length) == 0) {
                throw refusal("The body is empty; send the CSV or xlsx file as the body");
            }
        }
        if (ReadableWorkbook.isOLE2Header(magic)) {
            throw refusal("This is an old .xls workbook, or one with a password; save it as plain xlsx or as CSV");
        }
        if (ReadableWorkbook.isOOXMLZipHeader(magic)) {
            readWorkbook(file);
        } else {
            readText(file);
        }
    }

    private void readText(Path file) throws IOException {
        try {
            var readings = new ArrayList<Reading>();
            CsvParseException failure = null;
            for (Table table : CsvTable.readingsOf(file)) {
                try {
                    survey(table).ifPresent(readings::add);
                } catch (CsvParseException e) {
                    // Under a wrong separator, a closing quotation mark may seem to open a cell.
                    failure = e;
                }
            }
            if (readings.isEmpty() && failure != null) {
                throw failure;
            }
            readings.sort(
                    Comparator.comparing((Reading reading) -> reading.layout().evidence())
                            .thenComparing(Reading::idsInSample, Comparator.reverseOrder()));
            scan(first(readings));
        } catch (CsvParseException e) {
            throw refusal("The file cannot be read as CSV: a cell is over 64 KiB, as when a quotation mark is never"
                    + " closed. " + e.getMessage());
        }
    }

    private void readWorkbook(Path file) throws IOException {
        try (var book = new Workbook(file)) {
            Map<String, Reading> readings = new LinkedHashMap<>();
            for (var each : book.sheets().entrySet()) {
                if (sheet == null || sheet.equalsIgnoreCase(each.getKey())) {
                    survey(each.getValue()).ifPresent(reading -> readings.put(each.getKey(), reading));
                }
            }
            // Any sheet of notes has some column of short words; that is no rival to a sheet of openids.
            if (readings.values().stream().anyMatch(reading -> !isGuess(reading))) {
                readings.values().removeIf(SubscriberFile::isGuess);
            }
            if (readings.size() > 1 || (readings.isEmpty() && sheet != null)) {
                throw new InvalidValueException(
                        "sheet",
                        "must name the sheet with the openids: one of "
                                + book.sheets().keySet());
            }
            scan(first(readings.values()));
        } catch (InvalidValueException | UncheckedIOException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The library meets malformed parts with exceptions of many types.
            throw refusal("The file is not an xlsx workbook, or is damaged; save it again as xlsx or as CSV");
        }
    }

    private static boolean isGuess(Reading reading) {
        return reading.layout().evidence() == Layout.Evidence.ONLY_IDS;
    }

    private Optional<Reading> survey(Table table) throws IOException {
        try (Stream<Line> lines = table.lines()) {
            List<Line> sample = lines.filter(line -> !line.isBlank())
                    .limit(Layout.SAMPLE_ROWS)
                    .toList();
            return Layout.of(sample, column).map(layout -> new Reading(table, layout, layout.idsIn(sample)));
        }
    }

    private Reading first(Collection<Reading> readings) {
        return readings.stream()
                .findFirst()
                .orElseThrow(
                        () -> column == null
                                ? refusal(
                                        "No column of openids was found. Head it 'openid', and save the file as CSV or xlsx")
                                : new InvalidValueException(
                                        "column",
                                        "names no column of the file, or a Chinese heading in a GBK file; give its number, from 1"));
    }

    private void scan(Reading reading) throws IOException {
        Layout layout = reading.layout();
        int at = layout.column();
        try (Stream<Line> lines = reading.table().lines()) {
            lines.forEach(line -> {
                reading.table().check(line);
                if (line.number() >= layout.firstLine() && !line.isBlank()) {
                    rows.take(line.number(), line.cell(at), layout.heading());
                }
            });
        }
    }

    private static InvalidValueException refusal(String why) {
        return new InvalidValueException("", why);
    }
}
