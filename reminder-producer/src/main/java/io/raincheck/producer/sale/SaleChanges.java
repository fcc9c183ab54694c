package io.raincheck.producer.sale;

import io.raincheck.contracts.Ids;
import io.raincheck.platform.postgres.DatabaseClock;
import io.raincheck.platform.postgres.IndexedTransactions;
import io.raincheck.platform.web.ApiException;
import io.raincheck.reminders.MessageTemplate;
import org.springframework.stereotype.Service;

/** Defines, moves and cancels sales. */
@Service
class SaleChanges {
    private final Sales sales;
    private final Schedules schedules;
    private final MessageTemplate template;
    private final IndexedTransactions transactions;
    private final DatabaseClock clock;

    SaleChanges(
            Sales sales,
            Schedules schedules,
            MessageTemplate template,
            IndexedTransactions transactions,
            DatabaseClock clock) {
        this.sales = sales;
        this.schedules = schedules;
        this.template = template;
        this.transactions = transactions;
        this.clock = clock;
    }

    /** Returns true if the sale is new. */
    boolean define(String id, SaleDefinition definition) {
        // What cannot be sent is refused now, while someone is there to mend it.
        template.render(definition.facts(Ids.name("saleId", id)));
        return transactions.run(() -> {
            sales.lock(id);
            Sale before = sales.find(id).orElse(null);
            if (before != null && before.cancelled() && !before.definition().equals(definition)) {
                throw ApiException.conflict("SALE_CANCELLED", id);
            }
            if (before != null && definition.hasScheduleOf(before.definition())) {
                sales.save(id, definition, before.version());
            } else {
                int version = before == null ? 1 : before.version() + 1;
                sales.save(id, definition, version);
                schedules.arm(id, version, definition, clock.now());
            }
            return before == null;
        });
    }

    void cancel(String id) {
        transactions.run(() -> {
            sales.lock(id);
            sales.cancel(id, clock.now());
            return true;
        });
    }
}
