package io.raincheck.producer.importing;

import de.siegmar.fastcsv.reader.CsvReader;
import io.raincheck.platform.text.Phrase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Delimited text. It is read as UTF-8 unless a byte-order mark says otherwise. That serves GBK too: openids are ASCII,
 * and only the other columns come out garbled.
 */
record CsvTable(Path file, char separator) implements Table {
    private static final int MAX_CELL_CHARS = 64 * 1024;
    private static final Pattern OPENID_ON_A_LATER_LINE =
            Pattern.compile("[\\r\\n,;\\t|]o(?=[\\w-]*[\\dA-Z])[\\w-]+ *([\\r\\n,;\\t|]|$)");

    static List<Table> readingsOf(Path file) {
        return Stream.of(',', ';', '\t', '|')
                .<Table>map(separator -> new CsvTable(file, separator))
                .toList();
    }

    @Override
    public Stream<Line> lines() throws IOException {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .allowExtraCharsAfterClosingQuote(true)
                .maxBufferSize(MAX_CELL_CHARS)
                .ofCsvRecord(file)
                .stream()
                .map(record -> new Line(record.getStartingLineNumber(), record.getFields()));
    }

    @Override
    public void check(Line line) {
        for (String cell : line.cells()) {
            int lineBreak = Math.max(cell.indexOf('\n'), cell.indexOf('\r'));
            if (lineBreak >= 0 && OPENID_ON_A_LATER_LINE.matcher(cell).find(lineBreak)) {
                throw Phrase.invalid("", "OPEN_QUOTATION", Long.toString(line.number()));
            }
        }
    }
}
