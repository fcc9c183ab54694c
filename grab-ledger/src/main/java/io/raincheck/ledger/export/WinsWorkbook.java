package io.raincheck.ledger.export;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Streams wins as an xlsx file. Every cell has its type, so Excel guesses nothing: an id stays text. */
final class WinsWorkbook {
    /** Excel's limit is 1,048,576, header included. */
    static final int LINES_PER_SHEET = 1_000_000;

    private static final int EXCEL_DIGITS = 15;
    private static final String TEXT = "@";
    private static final String WHOLE = "0";
    private static final String TIME = "yyyy-mm-dd hh:mm:ss";
    // Excel reads _x0041_ as A and trims spaces at the ends, and XML cannot hold the other two.
    private static final Pattern MISREAD = Pattern.compile("_(?=x\\p{XDigit}{4}_)|\\A | \\z|[\\x{FFFE}\\x{FFFF}]");

    private final Workbook workbook;
    private final ZoneId zone;
    private final int linesPerSheet;
    private final List<Column> columns;
    private Worksheet sheet;
    private int sheets;
    private int row;

    private record Column(String title, int width, String format, Function<Line, @Nullable Object> value) {}

    WinsWorkbook(OutputStream out, String roundId, ZoneId zone, int linesPerSheet) {
        this.workbook = new Workbook(out, "Raincheck", null);
        this.zone = zone;
        this.linesPerSheet = linesPerSheet;
        this.columns = List.of(
                new Column("场次 Round", 16, TEXT, line -> roundId),
                new Column("红包号 Packet", 14, WHOLE, line -> BigDecimal.valueOf(line.packet())),
                new Column("用户 User", 32, TEXT, Line::userId),
                new Column("请求 Request", 24, TEXT, Line::requestId),
                new Column("奖品 Prize", 12, TEXT, Line::prizeId),
                new Column("类型 Kind", 11, TEXT, Line::kind),
                new Column(
                        "金额(元) Yuan", 16, "0.00", line -> isCash(line) ? BigDecimal.valueOf(line.amount(), 2) : null),
                new Column("数量 Quantity", 14, WHOLE, line -> isCash(line) ? null : BigDecimal.valueOf(line.amount())),
                new Column("SKU", 12, TEXT, Line::sku),
                new Column("中奖时间 Won at (" + zone + ")", 32, TIME, Line::wonAt),
                new Column("付款单号 Payout", 36, TEXT, Line::payoutId),
                new Column("状态 State", 12, TEXT, Line::state),
                new Column("到账时间 Paid at (" + zone + ")", 32, TIME, Line::paidAt),
                new Column("原因 Reason", 40, TEXT, Line::reason));
        this.sheet = newSheet();
    }

    /** Writes the lines out and keeps none of them. */
    void add(List<Line> lines) throws IOException {
        for (int done = 0; done < lines.size(); ) {
            if (row == linesPerSheet) {
                sheet.finish();
                sheet = newSheet();
            }
            int count = Math.min(lines.size() - done, linesPerSheet - row);
            for (int c = 0; c < columns.size(); c++) {
                Column column = columns.get(c);
                for (int i = 0; i < count; i++) {
                    set(row + 1 + i, c, column.value().apply(lines.get(done + i)));
                }
                sheet.range(row + 1, c, row + count, c)
                        .style()
                        .format(column.format())
                        .set();
            }
            row += count;
            done += count;
            sheet.flush();
        }
    }

    /** Until this is called the file does not open, so an export that breaks off cannot pass for a whole one. */
    void finish() throws IOException {
        workbook.finish();
    }

    private Worksheet newSheet() {
        Worksheet fresh = workbook.newWorksheet(++sheets == 1 ? "Wins" : "Wins " + sheets);
        for (int c = 0; c < columns.size(); c++) {
            fresh.width(c, columns.get(c).width());
            fresh.inlineString(0, c, columns.get(c).title());
            fresh.style(0, c).bold().set();
        }
        fresh.freezePane(0, 1);
        row = 0;
        return fresh;
    }

    private void set(int r, int c, @Nullable Object value) {
        if (value instanceof Instant time) {
            sheet.value(r, c, LocalDateTime.ofInstant(time, zone));
        } else if (value instanceof BigDecimal number && number.precision() <= EXCEL_DIGITS) {
            sheet.value(r, c, number);
        } else if (value != null) {
            sheet.inlineString(r, c, escaped(value.toString()));
        }
    }

    private static String escaped(String text) {
        return MISREAD.matcher(text)
                .replaceAll(
                        found -> String.format("_x%04X_", (int) found.group().charAt(0)));
    }

    private static boolean isCash(Line line) {
        return line.kind().equals("CASH");
    }
}
