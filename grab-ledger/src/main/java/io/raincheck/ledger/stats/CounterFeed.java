package io.raincheck.ledger.stats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.raincheck.contracts.Topics;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.contracts.round.TimelinePoint;
import io.raincheck.ledger.tally.Digest;
import io.raincheck.platform.kafka.Offsets;
import io.raincheck.platform.kafka.Publisher;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.springframework.stereotype.Component;

/** Gives results and rounds to the counting tasks from outside the topology. What they know already changes nothing. */
@Component
final class CounterFeed {
    private static final int MAX_NOTE_BYTES = 64 * 1024;
    private static final int MAX_NOTE_SECONDS = 500;

    private final String topic;
    private final Publisher publisher;
    private final Offsets offsets;
    private volatile boolean topicExists;

    CounterFeed(Topics topics, Publisher publisher, Offsets offsets) {
        this.topic = StatsTopology.notesTopic(topics);
        this.publisher = publisher;
        this.offsets = offsets;
    }

    void results(Map<String, List<Digest>> byRound) {
        List<ProducerRecord<byte[], byte[]>> notes = new ArrayList<>();
        byRound.forEach((roundId, digests) -> {
            var batch = new ByteArrayOutputStream();
            for (int i = 0; i < digests.size(); i++) {
                batch.writeBytes(digests.get(i).toBytes());
                if (batch.size() >= MAX_NOTE_BYTES || i == digests.size() - 1) {
                    notes.add(record(roundId, new CounterInput.Results(batch.toByteArray())));
                    batch.reset();
                }
            }
        });
        send(notes);
    }

    void rounds(List<Round> rounds) {
        send(rounds.stream()
                .map(round -> record(round.roundId(), new CounterInput.Revision(round)))
                .toList());
    }

    /** The round's task publishes these, in the place of its own count. */
    void recounted(RoundStats stats, List<TimelinePoint> seconds) {
        List<ProducerRecord<byte[], byte[]>> notes = new ArrayList<>();
        for (int from = 0; from < seconds.size(); from += MAX_NOTE_SECONDS) {
            var part = seconds.subList(from, Math.min(seconds.size(), from + MAX_NOTE_SECONDS));
            notes.add(record(stats.roundId(), new CounterInput.Recounted(part, null)));
        }
        notes.add(record(stats.roundId(), new CounterInput.Recounted(List.of(), stats)));
        send(notes);
    }

    private ProducerRecord<byte[], byte[]> record(String roundId, CounterInput note) {
        return new ProducerRecord<>(topic, StatsTopology.taskOf(roundId), roundId.getBytes(UTF_8), note.toBytes());
    }

    private void send(List<ProducerRecord<byte[], byte[]>> notes) {
        if (!topicExists) {
            try {
                topicExists = !offsets.ends(topic).isEmpty();
            } catch (UnknownTopicOrPartitionException e) {
                // Streams has never run and will read everything itself. A send could create the topic wrongly.
                return;
            }
        }
        publisher.publish(notes);
    }
}
