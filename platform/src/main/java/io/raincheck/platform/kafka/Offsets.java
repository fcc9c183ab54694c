package io.raincheck.platform.kafka;

import static io.raincheck.platform.kafka.KafkaFutures.await;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.springframework.stereotype.Component;

/** Where a topic's partitions begin and end, and how far a group has come. All maps are by partition. */
@Component
public final class Offsets {
    private final Admin admin;

    Offsets(Admin admin) {
        this.admin = admin;
    }

    /** The high watermarks: past open transactions too. */
    public Map<Integer, Long> ends(String topic) {
        return list(topic, OffsetSpec.latest());
    }

    public Map<Integer, Long> beginnings(String topic) {
        return list(topic, OffsetSpec.earliest());
    }

    /** The next offset that the group will handle: what it committed, or else the beginning. */
    public Map<Integer, Long> positions(String group, String topic) {
        Map<Integer, Long> positions = beginnings(topic);
        await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
                .forEach((partition, committed) -> {
                    if (committed != null && partition.topic().equals(topic)) {
                        positions.merge(partition.partition(), committed.offset(), Math::max);
                    }
                });
        return positions;
    }

    public Map<Integer, Long> list(String topic, OffsetSpec spec) {
        var description = await(Objects.requireNonNull(
                admin.describeTopics(List.of(topic)).topicNameValues().get(topic)));
        var asked = new HashMap<TopicPartition, OffsetSpec>();
        description.partitions().forEach(info -> asked.put(new TopicPartition(topic, info.partition()), spec));
        var offsets = new HashMap<Integer, Long>();
        await(admin.listOffsets(asked).all())
                .forEach((partition, info) -> offsets.put(partition.partition(), info.offset()));
        return offsets;
    }
}
