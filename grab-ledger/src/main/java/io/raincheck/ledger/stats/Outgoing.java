package io.raincheck.ledger.stats;

import io.raincheck.contracts.Topic;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.processor.api.Record;

/** A value on its way to a topic. */
record Outgoing<V>(Topic<V> topic, V value) {
    static final Serde<Outgoing<?>> SERDE = Serdes.serdeFrom((name, outgoing) -> outgoing.toBytes(), (name, bytes) -> {
        throw new UnsupportedOperationException("the topology does not read its own output");
    });

    Record<String, Outgoing<?>> at(long timeMillis) {
        return new Record<>(topic.key(value), this, timeMillis);
    }

    private byte[] toBytes() {
        return topic.write(value);
    }
}
