package io.raincheck.producer.importing;

import io.raincheck.platform.text.Phrase;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** An xlsx file. Its sheets are streamed; only its table of shared strings is held in memory. */
final class Workbook implements Closeable {
    private static final int MIB = 1024 * 1024;
    private static final long MAX_UNPACKED_BYTES = 1024L * MIB;
    private static final long MAX_STRINGS_BYTES = 128L * MIB;

    private final ReadableWorkbook book;

    Workbook(Path file) throws IOException {
        checkParts(file);
        book = new ReadableWorkbook(file.toFile(), new ReadingOptions(false, true));
    }

    /** The visible sheets, by name. */
    Map<String, Table> sheets() {
        var sheets = new LinkedHashMap<String, Table>();
        book.getSheets()
                .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                .forEach(sheet ->
                        sheets.put(sheet.getName(), () -> sheet.openStream().map(Workbook::line)));
        return sheets;
    }

    @Override
    public void close() throws IOException {
        book.close();
    }

    private static Line line(Row row) {
        return new Line(
                row.getRowNum(),
                row.stream()
                        .map(cell -> cell == null ? "" : Objects.toString(cell.getValue(), ""))
                        .toList());
    }

    // The sizes that an archive declares may be false, so each part is unpacked and counted.
    // Neither zip reader heeds checksums, and a flipped bit would make another openid.
    private static void checkParts(Path file) throws IOException {
        byte[] buffer = new byte[64 * 1024];
        long total = 0;
        try (var zip = new ZipFile(file.toFile())) {
            for (ZipEntry part : Collections.list(zip.entries())) {
                long limit = part.getName().contains("worksheets/") ? MAX_UNPACKED_BYTES : MAX_STRINGS_BYTES;
                long size = 0;
                var checksum = new CRC32();
                try (InputStream bytes = new CheckedInputStream(zip.getInputStream(part), checksum)) {
                    for (int read = 0; read >= 0; read = bytes.read(buffer)) {
                        size += read;
                        if (size > limit || total + size > MAX_UNPACKED_BYTES) {
                            throw Phrase.invalid("", "WORKBOOK_TOO_LARGE");
                        }
                    }
                }
                if (checksum.getValue() != part.getCrc()) {
                    throw new ZipException("Wrong checksum of " + part.getName());
                }
                total += size;
            }
        }
    }
}
