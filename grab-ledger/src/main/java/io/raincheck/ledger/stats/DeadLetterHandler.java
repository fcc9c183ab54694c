package io.raincheck.ledger.stats;

import io.raincheck.contracts.InvalidValueException;
import io.raincheck.contracts.Topic;
import io.raincheck.contracts.Topics;
import io.raincheck.platform.kafka.DeadLetters;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.streams.errors.ErrorHandlerContext;
import org.apache.kafka.streams.errors.ProcessingExceptionHandler;
import org.apache.kafka.streams.processor.api.Record;

/** Sends an unreadable input to its dead-letter topic, in the transaction that passes it. Any other fault fails. */
public final class DeadLetterHandler implements ProcessingExceptionHandler {
    /** The Streams setting that holds the topics' prefix. */
    static final String PREFIX = "raincheck.topics.prefix";

    private Topics topics = Topics.withPrefix(Topics.DEFAULT_PREFIX);

    @Override
    public void configure(Map<String, ?> config) {
        topics = Topics.withPrefix(Objects.toString(config.get(PREFIX), Topics.DEFAULT_PREFIX));
    }

    @Override
    public Response handleError(ErrorHandlerContext context, Record<?, ?> record, Exception fault) {
        for (Topic<?> input : List.of(topics.grabResults(), topics.rounds())) {
            if (fault instanceof InvalidValueException && input.name().equals(context.topic())) {
                return Response.resume(List.of(
                        DeadLetters.of(input, StatsTopology.applicationId(topics), original(context, record), fault)));
            }
        }
        return Response.fail();
    }

    private static ConsumerRecord<byte[], byte[]> original(ErrorHandlerContext context, Record<?, ?> record) {
        return new ConsumerRecord<>(
                context.topic(),
                context.partition(),
                context.offset(),
                context.timestamp(),
                TimestampType.LOG_APPEND_TIME,
                ConsumerRecord.NULL_SIZE,
                ConsumerRecord.NULL_SIZE,
                (byte[]) record.key(),
                (byte[]) record.value(),
                context.headers(),
                Optional.empty());
    }
}
