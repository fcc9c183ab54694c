package io.raincheck.ledger.stats;

import static io.raincheck.platform.kafka.KafkaFutures.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.raincheck.contracts.Topics;
import io.raincheck.ledger.tally.Digest;
import io.raincheck.platform.Role;
import io.raincheck.platform.kafka.KafkaClients;
import io.raincheck.platform.kafka.Offsets;
import io.raincheck.platform.kafka.TopicHandler;
import io.raincheck.platform.kafka.TopicScan;
import io.raincheck.platform.kafka.TopicScan.Stretch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.GroupNotEmptyException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Moves the unfinished rounds' digests from an earlier Streams application to the current one, and deletes its topics.
 * That is one with another number of tasks, or version 0.1.0's. An interrupted move starts again.
 */
@Component
final class CarryOver {
    private static final Logger LOG = LoggerFactory.getLogger(CarryOver.class);
    private static final int RECORDS_AT_ONCE = 200;
    // Only version 0.1.0 has these two. The first holds digests that waited for their batch.
    private static final String WAITING = "-waiting-changelog";
    private static final String REPARTITION = "-by-round-repartition";

    private final Topics topics;
    private final Layouts layouts;
    private final Feed feed;
    private final Admin admin;
    private final Offsets offsets;
    private final KafkaClients clients;

    CarryOver(Topics topics, Layouts layouts, Feed feed, Admin admin, Offsets offsets, KafkaClients clients) {
        this.topics = topics;
        this.layouts = layouts;
        this.feed = feed;
        this.admin = admin;
        this.offsets = offsets;
        this.clients = clients;
    }

    void pass() {
        for (String name : layouts.current().uncarried()) {
            if (!hasStopped(name) || !statsAreStored()) {
                return;
            }
            carry(new Layouts.Layout(name, 0, List.of()));
            layouts.markCarried(name);
        }
    }

    private void carry(Layouts.Layout old) {
        Set<String> existing = await(admin.listTopics().names());
        Map<String, Function<ConsumerRecord<byte[], byte[]>, ByteBuffer>> sources = new LinkedHashMap<>();
        // The oldest digests first.
        sources.put(old.journal(), CarryOver::journalled);
        sources.put(old.byUser(), CarryOver::inMessage);
        sources.put(old.name() + REPARTITION, CarryOver::inMessage);
        sources.put(old.name() + WAITING, record -> ByteBuffer.wrap(record.value()));
        sources.keySet().retainAll(existing);
        if (sources.isEmpty()) {
            return;
        }
        sources.forEach(this::read);
        LOG.info("Carried the unfinished rounds' counts over from {}", old.name());
        List<String> used = Stream.concat(
                        sources.keySet().stream(),
                        Stream.of(old.byRound(), old.name() + "-" + Merger.STORE + "-changelog"))
                .filter(existing::contains)
                .toList();
        try {
            await(admin.deleteTopics(used).all());
        } catch (KafkaException e) {
            LOG.warn("Could not delete the topics {}, which are no longer used: {}", used, e.toString());
        }
    }

    private void read(String topic, Function<ConsumerRecord<byte[], byte[]>, ByteBuffer> digestsOf) {
        try (var scan = new TopicScan(clients, RECORDS_AT_ONCE)) {
            // To the very end: committed records may lie behind a dead process's open transaction.
            Map<Integer, Long> ends = offsets.ends(topic);
            Map<Integer, Stretch> all = scan.whole(topic);
            all.replaceAll((partition, held) -> new Stretch(held.from(), ends.getOrDefault(partition, held.to())));
            scan.read(topic, all, records -> {
                Map<String, List<Digest>> byRound = new HashMap<>();
                for (var record : records) {
                    // Version 0.1.0 kept its readers' offsets under the empty key.
                    if (record.value() != null && record.key() != null && record.key().length > 0) {
                        String[] key = new String(record.key(), UTF_8).split("/", -1);
                        for (ByteBuffer in = digestsOf.apply(record); in.hasRemaining(); ) {
                            byRound.computeIfAbsent(key[key.length == 1 ? 0 : 1], first -> new ArrayList<>())
                                    .add(Digest.read(in));
                        }
                    }
                }
                feed.carryOver(byRound);
                return true;
            });
        }
    }

    private static ByteBuffer inMessage(ConsumerRecord<byte[], byte[]> record) {
        var message = ByteBuffer.wrap(record.value());
        return message.hasRemaining() && message.get() == StatsMessage.RESULTS ? message : ByteBuffer.allocate(0);
    }

    private static ByteBuffer journalled(ConsumerRecord<byte[], byte[]> record) {
        boolean isEntry = new String(record.key(), UTF_8).startsWith(Tallies.JOURNAL);
        return isEntry ? ByteBuffer.wrap(record.value()) : ByteBuffer.allocate(0);
    }

    /** Kafka deletes a group only when it has no member. */
    private boolean hasStopped(String group) {
        try {
            await(admin.deleteConsumerGroups(List.of(group)).all());
            return true;
        } catch (GroupIdNotFoundException e) {
            return true;
        } catch (GroupNotEmptyException e) {
            return false;
        }
    }

    /** Version 0.1.0 deleted a journal as it published the final figures. Such a round must not pass for unfinished. */
    private boolean statsAreStored() {
        String topic = topics.roundStats().name();
        Map<Integer, Long> ends = offsets.ends(topic);
        return offsets.positions(TopicHandler.group(topics.roundStats(), Role.GRAB_LEDGER), topic).entrySet().stream()
                .allMatch(next -> next.getValue() >= ends.getOrDefault(next.getKey(), 0L));
    }
}
