package io.raincheck.producer.importing;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.raincheck.contracts.InvalidValueException;
import io.raincheck.platform.text.Phrase;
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
                throw refusal("FILE_EMPTY");
            }
        }
        if (ReadableWorkbook.isOLE2Header(magic)) {
            throw refusal("OLD_WORKBOOK");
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
            throw refusal("BAD_CSV");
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
                throw Phrase.invalid("sheet", "SHEET_AMBIGUOUS", book.sheets().keySet());
            }
            scan(first(readings.values()));
        } catch (InvalidValueException | UncheckedIOException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The library meets malformed parts with exceptions of many types.
            throw refusal("BAD_WORKBOOK");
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
                        () -> column == null ? refusal("NO_OPENIDS") : Phrase.invalid("column", "COLUMN_NOT_FOUND"));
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

    private static InvalidValueException refusal(String code) {
        return Phrase.invalid("", code);
    }
}
