package io.raincheck.producer.sale;

import io.raincheck.platform.attention.AttentionItem;
import io.raincheck.platform.attention.AttentionItem.Severity;
import io.raincheck.platform.attention.AttentionSource;
import io.raincheck.platform.postgres.DatabaseClock;
import java.util.List;
import org.springframework.stereotype.Component;

/** The warnings of the sales that are still to come. */
@Component
record SaleAttention(Sales sales, SaleReports reports, DatabaseClock clock) implements AttentionSource {
    @Override
    public String subject() {
        return "subject.sales";
    }

    @Override
    public List<AttentionItem> items() {
        return reports.describe(sales.startingAfter(clock.now())).stream()
                .filter(sale -> sale.state() == SaleReport.State.SCHEDULED)
                .flatMap(sale ->
                        sale.warnings().stream().map(warning -> item(warning).aboutSale(sale.saleId(), sale.title())))
                .toList();
    }

    private static AttentionItem item(CapacityForecast.Warning warning) {
        return AttentionItem.of(
                warning.code().equals("NO_PRODUCER") ? Severity.ERROR : Severity.WARNING, warning.message());
    }
}
