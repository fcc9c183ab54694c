package io.raincheck.operations.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Instant;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.support.KafkaHeaders;

/**
 * A record that its consumer could not read.
 *
 * @param id the original's topic, partition, offset and time, so a record that was consumed twice is one letter
 * @param time when the original was appended
 * @param redrives how often it was sent back before
 */
public record DeadLetter(
        String id, String topic, Instant time, String reason, int redrives, ConsumerRecord<byte[], byte[]> record) {
    static final String REDRIVES = "raincheck_redrives";

    static DeadLetter of(String topic, ConsumerRecord<byte[], byte[]> record) {
        // Anyone may publish here. A letter without the headers goes by its own place.
        long millis = number(record, KafkaHeaders.DLT_ORIGINAL_TIMESTAMP, record.timestamp());
        String id = topic + ":" + number(record, KafkaHeaders.DLT_ORIGINAL_PARTITION, record.partition()) + ":"
                + number(record, KafkaHeaders.DLT_ORIGINAL_OFFSET, record.offset()) + ":" + millis;
        byte[] reason = header(record, KafkaHeaders.DLT_EXCEPTION_MESSAGE);
        return new DeadLetter(
                id,
                topic,
                Instant.ofEpochMilli(millis),
                reason == null ? "no reason was given" : new String(reason, UTF_8),
                (int) number(record, REDRIVES, 0),
                record);
    }

    /** The reason without what a parser quotes from the record, so that letters of one kind fall together. */
    public String kind() {
        return kindOf(reason);
    }

    static String kindOf(String reason) {
        return reason.replaceFirst("(?s)(not valid JSON|cannot be read): .*", "$1");
    }

    private static long number(ConsumerRecord<byte[], byte[]> record, String name, long otherwise) {
        byte[] bytes = header(record, name);
        if (bytes != null && bytes.length == Long.BYTES) {
            return ByteBuffer.wrap(bytes).getLong();
        }
        return bytes != null && bytes.length == Integer.BYTES
                ? ByteBuffer.wrap(bytes).getInt()
                : otherwise;
    }

    private static byte @Nullable [] header(ConsumerRecord<byte[], byte[]> record, String name) {
        Header header = record.headers().lastHeader(name);
        return header == null ? null : header.value();
    }
}
