package io.raincheck.ledger.export;

import static io.raincheck.ledger.Samples.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.ledger.Shop;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.junit.jupiter.api.Test;

class ExportTest {
    private static final int USER = 2;
    private static final int YUAN = 6;
    private static final int WON_AT = 9;
    private static final int STATE = 11;

    @Test
    void idsStayTextAndYuanStayExact() throws IOException {
        List<String> users = List.of("=1+1", "622202123456789012345", "007", "1-2", "小明<&>😀");

        List<Row> rows = write(
                        9,
                        users.stream()
                                .map(user -> line(user, 1_234_567_890_107L))
                                .toList())
                .get(0);

        assertThat(rows).extracting(row -> row.getCell(USER).asString()).isEqualTo(users);
        assertThat(rows).extracting(row -> row.getCell(USER).getType()).containsOnly(CellType.STRING);
        assertThat(rows.get(0).getCell(YUAN).asNumber()).isEqualTo("12345678901.07");
        assertThat(rows.get(4).getCell(YUAN).getDataFormatString()).isEqualTo("0.00");
        assertThat(rows.get(0).getCell(WON_AT).asDate()).isEqualTo(LocalDateTime.parse("2026-11-11T20:00:00"));
    }

    @Test
    void whatExcelWouldAlterIsEscapedOrWrittenAsText() throws IOException {
        Row row = write(9, List.of(line(" _x0041_ ", 1_234_567_890_123_456L)))
                .get(0)
                .get(0);

        assertThat(row.getCell(USER).getRawValue()).isEqualTo("_x0020__x005F_x0041__x0020_");
        assertThat(row.getCell(YUAN).asString()).isEqualTo("12345678901234.56");
    }

    @Test
    void goesOnInAnotherSheetAtTheRowLimit() throws IOException {
        List<List<Row>> sheets = write(
                3, IntStream.range(0, 7).mapToObj(user -> line("u" + user, 1)).toList());

        assertThat(sheets).extracting(List::size).containsExactly(3, 3, 1);
        assertThat(sheets.get(2).get(0).getCellText(USER)).isEqualTo("u6");
    }

    @Test
    void theRouteGivesEveryWinWithItsPayout() throws IOException {
        String path = "/rounds/" + Shop.finishedRound(30) + "/export";
        var download = Shop.ADMIN.url().resolve("/api/v1" + path).toURL().openConnection();
        download.setRequestProperty("Authorization", "Bearer " + Shop.ADMIN.key());

        List<Row> rows = read(download.getInputStream()).get(0);

        assertThat(rows).extracting(row -> row.getCellText(STATE)).hasSize(30).containsOnly("PAID");
        assertThat(rows.stream()
                        .flatMap(row -> row.getCellAsNumber(YUAN).stream())
                        .reduce(BigDecimal.ZERO, BigDecimal::add))
                .isEqualByComparingTo("10");
        assertThat(Shop.VIEWER.send("GET", path, "").status()).isEqualTo(403);
    }

    private static Line line(String user, long fen) {
        return new Line(1, user, "r", "cash", "CASH", fen, null, START, "p1", "PAID", START, null);
    }

    private static List<List<Row>> write(int linesPerSheet, List<Line> lines) throws IOException {
        var file = new ByteArrayOutputStream();
        var workbook = new WinsWorkbook(file, "rain", ZoneId.of("Asia/Shanghai"), linesPerSheet);
        workbook.add(lines.subList(0, 1));
        workbook.add(lines.subList(1, lines.size()));
        workbook.finish();
        return read(new ByteArrayInputStream(file.toByteArray()));
    }

    /** Each sheet's rows below its header. */
    private static List<List<Row>> read(InputStream file) throws IOException {
        List<List<Row>> sheets = new ArrayList<>();
        try (var workbook = new ReadableWorkbook(file, new ReadingOptions(true, false))) {
            for (Sheet sheet : workbook.getSheets().toList()) {
                sheets.add(sheet.read().stream().skip(1).toList());
            }
        }
        return sheets;
    }
}
