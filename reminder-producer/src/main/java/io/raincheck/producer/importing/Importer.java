package io.raincheck.producer.importing;

import io.raincheck.contracts.reminder.ImportLimit;
import io.raincheck.platform.task.TaskGuard;
import io.raincheck.platform.web.ApiException;
import io.raincheck.producer.sale.CapacityForecast;
import io.raincheck.producer.sale.SaleReports;
import io.raincheck.producer.sale.Sales;
import io.raincheck.producer.subscription.Subscribing;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import org.springframework.util.FileSystemUtils;
import org.springframework.util.StreamUtils;

/** Imports a file of subscribers. All of it is read before any is stored, so a file that is refused adds nobody. */
@Service
class Importer {
    private static final int BATCH = 10_000;

    /** {@code rejected} names the first 1,000 of {@code rejectedCount} lines. */
    record Report(
            long added,
            long existing,
            List<SubscriberRows.Rejection> rejected,
            long rejectedCount,
            List<CapacityForecast.Warning> warnings) {
        String summary() {
            return added + " added, " + existing + " existing, " + rejectedCount + " rejected";
        }
    }

    private final Sales sales;
    private final SaleReports reports;
    private final Subscribing subscribing;
    private final TaskGuard guard;
    // A large workbook's strings take a third of a small heap, so a process reads one file at a time.
    private final Lock reading = new ReentrantLock(true);

    Importer(Sales sales, SaleReports reports, Subscribing subscribing, TaskGuard guard) {
        this.sales = sales;
        this.reports = reports;
        this.subscribing = subscribing;
        this.guard = guard;
    }

    static void checkSize(long bytes) {
        if (bytes > ImportLimit.MAX_BYTES) {
            throw new ApiException(HttpStatus.CONTENT_TOO_LARGE, "FILE_TOO_LARGE", ImportLimit.MAX_MIB);
        }
    }

    Report run(String saleId, InputStream body, @Nullable String column, @Nullable String sheet) {
        sales.requireNotCancelled(saleId);
        return guard.run(
                "import:" + saleId,
                Duration.ZERO,
                () -> {
                    try {
                        Path scratch = Files.createTempDirectory("raincheck-import");
                        try {
                            return run(saleId, body, column, sheet, scratch);
                        } finally {
                            FileSystemUtils.deleteRecursively(scratch);
                        }
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                Report::summary);
    }

    private Report run(String saleId, InputStream body, @Nullable String column, @Nullable String sheet, Path scratch)
            throws IOException {
        Path upload = scratch.resolve("upload");
        try (OutputStream out = Files.newOutputStream(upload)) {
            checkSize(StreamUtils.copyRange(body, out, 0, ImportLimit.MAX_BYTES));
        }
        Path openids = scratch.resolve("openids");
        SubscriberRows rows = extract(upload, column, sheet, openids);
        long valid = 0;
        long added = 0;
        try (BufferedReader in = Files.newBufferedReader(openids)) {
            for (var batch = nextBatch(in); !batch.isEmpty(); batch = nextBatch(in)) {
                valid += batch.size();
                added += subscribing.add(saleId, batch);
            }
        }
        var warnings = reports.get(saleId).warnings();
        return new Report(added, valid - added, rows.rejections(), rows.rejectedCount(), warnings);
    }

    private SubscriberRows extract(Path upload, @Nullable String column, @Nullable String sheet, Path openids)
            throws IOException {
        reading.lock();
        try (BufferedWriter out = Files.newBufferedWriter(openids)) {
            var rows = new SubscriberRows(openid -> {
                try {
                    out.append(openid).append('\n');
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            new SubscriberFile(column, sheet, rows).read(upload);
            return rows;
        } finally {
            reading.unlock();
        }
    }

    private static List<String> nextBatch(BufferedReader in) throws IOException {
        var batch = new ArrayList<String>();
        for (String openid; batch.size() < BATCH && (openid = in.readLine()) != null; ) {
            batch.add(openid);
        }
        return batch;
    }
}
