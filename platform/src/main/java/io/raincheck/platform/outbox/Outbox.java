package io.raincheck.platform.outbox;

import io.raincheck.contracts.Topic;
import io.raincheck.platform.Role;
import io.raincheck.platform.chore.Chore;
import io.raincheck.platform.kafka.Publisher;
import io.raincheck.platform.postgres.IndexedTransactions;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import org.springframework.stereotype.Component;

/**
 * Publishes events that a service stored together with its changes: in order, and at least once. One process does so at
 * a time. It takes a batch in a transaction, and commits only after the broker has the events.
 */
@Component
public final class Outbox {
    private static final int BATCH = 2_000;
    private static final Duration REST = Duration.ofMillis(200);

    private final IndexedTransactions transactions;
    private final Publisher publisher;

    Outbox(IndexedTransactions transactions, Publisher publisher) {
        this.transactions = transactions;
        this.publisher = publisher;
    }

    /** A chore for one outbox. {@code take} removes or marks up to so many of its oldest events, and returns them. */
    public <V> Chore chore(Role role, String name, Topic<V> topic, IntFunction<List<V>> take) {
        IntSupplier publishBatch = () -> {
            List<V> events = take.apply(BATCH);
            publisher.publish(topic, events);
            return events.size();
        };
        return new Chore(role, name, REST, () -> transactions.runAlone(name, publishBatch) == BATCH);
    }
}
