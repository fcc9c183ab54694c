package io.raincheck.producer.importing;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.raincheck.contracts.Ids;
import io.raincheck.contracts.InvalidValueException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SubscriberFileTest {
    private static final List<String> IDS =
            List.of("oAb3_kLm9QrStUv-WxYz01234567", "oAb3_zzzzQrStUv-WxYz7654321A", "oAb3_0000QrStUv-WxYz7654321b");
    private static final String CLEAN = fill("昵称,openid,手机\n张三,$1,13800000001\n李四,$2,13800000002\n王五,$3,13800000003\n");
    private static final String HEADLESS = CLEAN.substring(CLEAN.indexOf('\n') + 1);

    @TempDir
    Path folder;

    private final List<String> read = new ArrayList<>();

    private static String fill(String text) {
        return text.replace("$1", IDS.get(0)).replace("$2", IDS.get(1)).replace("$3", IDS.get(2));
    }

    private static byte[] text(String text) {
        return fill(text).getBytes(UTF_8);
    }

    private static byte[] xlsx(String... sheets) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var book = new Workbook(bytes, "test", "1.0")) {
            for (int number = 0; number < sheets.length; number++) {
                var sheet = book.newWorksheet("表" + (number + 1));
                List<String> rows = fill(sheets[number]).lines().toList();
                for (int row = 0; row < rows.size(); row++) {
                    String[] cells = rows.get(row).split(",", -1);
                    for (int column = 0; column < cells.length; column++) {
                        sheet.value(row, column, cells[column].isEmpty() ? null : cells[column]);
                    }
                }
            }
        }
        return bytes.toByteArray();
    }

    private SubscriberRows read(byte[] bytes, String column, String sheet) throws IOException {
        read.clear();
        var rows = new SubscriberRows(read::add);
        new SubscriberFile(column, sheet, rows).read(Files.write(folder.resolve("upload"), bytes));
        return rows;
    }

    private SubscriberRows read(byte[] bytes) throws IOException {
        return read(bytes, null, null);
    }

    static Stream<Arguments> asPeopleSaveIt() throws IOException {
        return Stream.of(
                argumentSet("clean", text(CLEAN)),
                argumentSet("GBK", CLEAN.getBytes(Charset.forName("GBK"))),
                argumentSet("GBK, no header", HEADLESS.getBytes(Charset.forName("GBK"))),
                argumentSet("byte-order mark", text("\uFEFFopenid\n$1\n$2\n$3")),
                argumentSet("Excel's Unicode text", ("\uFEFF" + CLEAN.replace(',', '\t')).getBytes(UTF_16LE)),
                argumentSet("UTF-16, big-endian", ("\uFEFF" + CLEAN).getBytes(UTF_16BE)),
                argumentSet("semicolons", text(CLEAN.replace(',', ';'))),
                argumentSet("semicolons, announced", text("sep=;\n" + CLEAN.replace(',', ';'))),
                argumentSet("Windows line ends", text(CLEAN.replace("\n", "\r\n"))),
                argumentSet("old Mac line ends", text(CLEAN.replace('\n', '\r'))),
                argumentSet("a title", text("双11 openid 名单\n导出时间 2030-11-01\n\n" + CLEAN)),
                argumentSet("a title and no header", text("双11预约名单\n" + HEADLESS)),
                argumentSet("empty rows", text("\n" + CLEAN.replace("\n", "\n,,\n\n"))),
                argumentSet("no header", text(HEADLESS)),
                argumentSet("a bare list", text("$1\n$2\n$3")),
                argumentSet("another spelling", text(CLEAN.replace("openid", " Open_ID "))),
                argumentSet("a longer heading", text(CLEAN.replace("openid", "用户OpenID（必填）"))),
                argumentSet("another heading", text("user\n$1\n$2\n$3")),
                argumentSet("a heading in capitals", text("USER_ID\n$1\n$2\n$3")),
                argumentSet("a heading in camel case", text("FromUserName\n$1\n$2\n$3")),
                argumentSet("tabs, after an unheaded column", text("\topenid\n0\t$1\n1\t$2\n2\t$3")),
                argumentSet("tabs, before an unheaded column", text("openid\t\n$1\t张三\n$2\t李四\n$3\t王五")),
                argumentSet("unionids beside them", text("unionid,openid\n$3,$1\n$3,$2\n$1,$3")),
                argumentSet("wrapped values", text("openid,note\n\" $1\u3000\",\"a,\nb\"\n=\"$2\",x\n'$3\t,y")),
                argumentSet("a line break in a name", text(CLEAN.replace("张三", "\"张\n三\""))),
                argumentSet("two files joined", text("openid\n$1\n\uFEFFopenid\n$2\n$3")),
                argumentSet("xlsx", xlsx(CLEAN)),
                argumentSet("xlsx with a title", xlsx("双11预约名单\n\n" + CLEAN)),
                argumentSet("xlsx behind a sheet of notes", xlsx("Notes\nhello", HEADLESS)));
    }

    @ParameterizedTest
    @MethodSource("asPeopleSaveIt")
    void everyOrdinaryFormGivesTheSameSubscribers(byte[] bytes) throws IOException {
        assertThat(read(bytes).rejections()).isEmpty();
        assertThat(read).isEqualTo(IDS);
    }

    @Test
    void namesEachRejectedLineAndKeepsItsNeighbours() throws IOException {
        String rows = "openid,name\n$1,a\n\n,b\no 1,c\nNULL,d\n1.2E+17,e\n$2,f";
        for (byte[] bytes : List.of(text(rows), xlsx(rows))) {
            assertThat(read(bytes).rejections())
                    .extracting(SubscriberRows.Rejection::line)
                    .containsExactly(4L, 5L, 6L, 7L);
            assertThat(read).isEqualTo(IDS.subList(0, 2));
        }
    }

    @Test
    void asksWhichColumnOrSheetRatherThanGuess() throws IOException {
        byte[] columns = text("$1,$3\n$2,$3");
        assertThatThrownBy(() -> read(columns)).hasMessageContaining("Columns 1, 2 could");
        read(columns, "1", null);
        assertThat(read).isEqualTo(IDS.subList(0, 2));

        byte[] sheets = xlsx("openid\n$1", "openid\n$2");
        assertThatThrownBy(() -> read(sheets)).hasMessageContaining("表1, 表2");
        read(sheets, null, "表2");
        assertThat(read).containsExactly(IDS.get(1));
    }

    @Test
    void aHeadingThatOnlyMentionsOpenidsDoesNotOutweighAnotherColumnOfThem() throws IOException {
        byte[] referrals = text("用户ID,推荐人openid\n$1,$3\n$2,$3");
        assertThatThrownBy(() -> read(referrals)).hasMessageContaining("Columns 1, 2 could");
        read(referrals, "用户ID", null);
        assertThat(read).isEqualTo(IDS.subList(0, 2));
    }

    @Test
    void aChineseColumnOfAGbkFileIsAskedForByNumber() throws IOException {
        byte[] gbk = fill("用户,推荐人\n$1,$3\n$2,$3").getBytes(Charset.forName("GBK"));
        assertThatThrownBy(() -> read(gbk, "用户", null)).hasMessageContaining("GBK file");
        read(gbk, "1", null);
        assertThat(read).isEqualTo(IDS.subList(0, 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", ";", "|", "\t"})
    void aQuotedCellMayEndInAnotherSeparator(String end) throws IOException {
        byte[] bytes = text("openid,note\n$1,\"a" + end + "\"\n" + "$2,b\n".repeat(3_000));
        assertThat(read(bytes).rejections()).isEmpty();
        assertThat(read).hasSize(3_001).startsWith(IDS.get(0));
    }

    static Stream<Arguments> unreadable() throws IOException {
        return Stream.of(
                argumentSet("nothing", new byte[0], "empty"),
                argumentSet("no ids", text("姓名\n张三\n李四"), "No column of openids"),
                argumentSet("phone numbers", text("姓名,手机\n张三,13800000001\n李四,13800000002"), "No column of openids"),
                argumentSet("an open quote", text("openid,name\n$1,\"a\n$2,b\n$3,c\n"), "Line 2 opens a quotation"),
                argumentSet(
                        "an open quote, far from the end",
                        text("openid,name\n$1,\"a\n" + "$2,b\n".repeat(3_000)),
                        "64 KiB"),
                argumentSet("an endless cell", text("openid\n" + "x".repeat(100_000)), "64 KiB"),
                argumentSet("xls", HexFormat.of().parseHex("d0cf11e0a1b11ae10000"), ".xls"),
                argumentSet("a cut workbook", Arrays.copyOf(xlsx(CLEAN), 900), "damaged"),
                argumentSet("another archive", archive("list.csv", 1), "not an xlsx"),
                argumentSet("too much text", archive("xl/sharedStrings.xml", 129), "128 MiB"),
                argumentSet("too many rows", text("o1\n".repeat(SubscriberRows.MAX_ROWS + 1)), "2,000,000 rows"));
    }

    @ParameterizedTest
    @MethodSource("unreadable")
    void aFileThatCannotBeReadIsRefusedWithTheCause(byte[] bytes, String cause) throws IOException {
        Path file = Files.write(folder.resolve("upload"), bytes);
        assertThatThrownBy(() -> new SubscriberFile(null, null, new SubscriberRows(openid -> {})).read(file))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aDamagedFileIsReadOrRefusedAndNeverCrashes() throws IOException {
        var random = new Random(3);
        List<byte[]> samples = List.of(text(CLEAN), xlsx(CLEAN));
        for (int i = 0; i < 400; i++) {
            byte[] bytes = samples.get(i % 2).clone();
            for (int hits = random.nextInt(3); hits >= 0; hits--) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            }
            try {
                read(bytes);
                assertThat(read).allMatch(i % 2 == 0 ? Ids::isName : IDS::contains);
            } catch (InvalidValueException refused) {
                assertThat(refused).message().isNotBlank();
            }
        }
    }

    private static byte[] archive(String name, int mebibytes) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            zip.setLevel(1);
            zip.putNextEntry(new ZipEntry(name));
            byte[] block = new byte[1024 * 1024];
            for (int i = 0; i < mebibytes; i++) {
                zip.write(block);
            }
        }
        return bytes.toByteArray();
    }
}
