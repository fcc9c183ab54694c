package io.raincheck.operations.monitor;

import static io.raincheck.platform.kafka.KafkaFutures.await;

import io.raincheck.contracts.Topics;
import io.raincheck.platform.attention.AttentionItem;
import io.raincheck.platform.attention.AttentionSource;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.springframework.stereotype.Component;

/**
 * Names the Kafka transactions that stay open on the requests topic. No worker reads past one, and the backlog does not
 * show what waits behind it.
 */
@Component
record TransactionAttention(Admin admin, Topics topics, Clock clock) implements AttentionSource {
    private static final Duration TOO_LONG = Duration.ofSeconds(3);

    @Override
    public String subject() {
        return "subject.transactions";
    }

    @Override
    public List<AttentionItem> items() {
        String requests = topics.grabRequests().name();
        var items = new ArrayList<AttentionItem>();
        new TreeMap<>(await(admin.describeTransactions(ongoing()).all())).forEach((id, transaction) -> {
            Duration age = age(transaction);
            if (age.compareTo(TOO_LONG) >= 0
                    && transaction.topicPartitions().stream()
                            .anyMatch(partition -> partition.topic().equals(requests))) {
                Duration timeout = Duration.ofMillis(transaction.transactionTimeoutMs());
                items.add(AttentionItem.error("TRANSACTION_OPEN", id, age, timeout)
                        .aboutTopic(requests));
            }
        });
        return items;
    }

    private List<String> ongoing() {
        var options = new ListTransactionsOptions().filterStates(List.of(TransactionState.ONGOING));
        return await(admin.listTransactions(options).all()).stream()
                .map(TransactionListing::transactionalId)
                .toList();
    }

    private Duration age(TransactionDescription transaction) {
        long now = clock.millis();
        return Duration.ofMillis(now - transaction.transactionStartTimeMs().orElse(now));
    }
}
