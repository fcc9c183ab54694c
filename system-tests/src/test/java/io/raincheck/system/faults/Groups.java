package io.raincheck.system.faults;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;

/** The workers' consumer groups, as an operator's tools see them. */
record Groups(Admin admin, String prefix) {

    /** Waits until every process of the job has joined and has been given its share. */
    void awaitWhole(Job job) {
        Waits.askUntil("all of " + name(job) + " to join", () -> {
            var group =
                    admin.describeConsumerGroups(List.of(name(job))).all().get().get(name(job));
            return group.groupState() == GroupState.STABLE && group.members().size() >= job.members * Crew.COPIES;
        });
    }

    /** Moves each committed offset back by a distance. Kafka allows that only in an empty group, so freeze it first. */
    void rewind(Job job, LongSupplier distance) {
        String group = name(job);
        Waits.askUntil(group + " to be rewound", () -> {
            if (!members(group).isEmpty()) {
                admin.removeMembersFromConsumerGroup(group, new RemoveMembersFromConsumerGroupOptions())
                        .all()
                        .get();
            }
            Map<TopicPartition, OffsetAndMetadata> earlier = new HashMap<>();
            admin.listConsumerGroupOffsets(group)
                    .partitionsToOffsetAndMetadata()
                    .get()
                    .forEach((partition, committed) -> {
                        // Streams deletes what it has read of its own topics.
                        if (!partition.topic().startsWith(group)) {
                            earlier.put(
                                    partition,
                                    new OffsetAndMetadata(Math.max(0, committed.offset() - distance.getAsLong())));
                        }
                    });
            admin.alterConsumerGroupOffsets(group, earlier).all().get();
            return !earlier.isEmpty();
        });
    }

    private Collection<MemberDescription> members(String group) throws Exception {
        return admin.describeConsumerGroups(List.of(group))
                .all()
                .get()
                .get(group)
                .members();
    }

    private String name(Job job) {
        return prefix + job.group;
    }
}
