package io.raincheck.producer.importing;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.Json;
import io.raincheck.producer.StoredSale;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.dhatim.fastexcel.Workbook;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The module's tests run in a heap of 512 MiB, which here holds the broker too. */
@EnabledIfSystemProperty(named = "large", matches = "true", disabledReason = "takes a minute; run it with -Dlarge")
class LargeImportTest extends StoredSale {
    @TempDir
    Path folder;

    private final Random random = new Random(1);

    @AfterEach
    void emitNothing() {
        API.post(path + "/cancel");
    }

    private String openid() {
        return "oShop" + Long.toHexString(random.nextLong() | Long.MIN_VALUE) + "abcdefg";
    }

    private void assertImports(Path file, int rows) throws IOException, InterruptedException {
        assertThat(Runtime.getRuntime().maxMemory()).isLessThanOrEqualTo(512L << 20);
        var request = HttpRequest.newBuilder(API.url().resolve("/api/v1" + path + "/subscriptions"))
                .header("Authorization", "Bearer " + API.key())
                .POST(HttpRequest.BodyPublishers.ofFile(file));
        String reply = HttpClient.newHttpClient()
                .send(request.build(), HttpResponse.BodyHandlers.ofString())
                .body();
        assertThat(Json.MAPPER.readTree(reply).path("added").asInt(0)).as(reply).isEqualTo(rows);
        assertThat(subscribers()).isEqualTo(rows);
    }

    @Test
    void twoMillionRowsOfCsv() throws IOException, InterruptedException {
        Path file = folder.resolve("large.csv");
        try (var out = Files.newBufferedWriter(file)) {
            for (int row = 0; row < SubscriberRows.MAX_ROWS; row++) {
                out.write("用户" + row + "," + openid() + ",2030-11-01 12:00:00\n");
            }
        }
        assertImports(file, SubscriberRows.MAX_ROWS);
    }

    @Test
    void oneMillionRowsOfXlsx() throws IOException, InterruptedException {
        assertImports(workbook(1_000_000), 1_000_000);
    }

    private Path workbook(int rows) throws IOException {
        Path file = folder.resolve("large.xlsx");
        try (var out = Files.newOutputStream(file);
                var book = new Workbook(out, "test", "1.0")) {
            var sheet = book.newWorksheet("名单");
            for (int row = 0; row < rows; row++) {
                sheet.value(row, 0, openid());
                sheet.value(row, 1, row);
                if (row % 10_000 == 0) {
                    sheet.flush();
                }
            }
        }
        return file;
    }
}
