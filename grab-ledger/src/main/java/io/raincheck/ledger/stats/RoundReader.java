package io.raincheck.ledger.stats;

import io.raincheck.contracts.Topic;
import io.raincheck.contracts.round.Round;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;

/** Keys each revision of a round by the id in its value, because a copy may have lost its key. */
final class RoundReader extends ContextualProcessor<byte[], byte[], String, CounterInput> {
    private final Topic<Round> rounds;

    RoundReader(Topic<Round> rounds) {
        this.rounds = rounds;
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        Round round = rounds.read(record.value());
        long time = Math.min(record.timestamp(), context().currentSystemTimeMs());
        context().forward(new Record<>(round.roundId(), new CounterInput.Revision(round), time));
    }
}
