package io.raincheck.app.operate;

import io.raincheck.operations.deadletter.LetterFilter;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which dead letters a command is about. */
final class LetterOptions {
    @Option(
            names = "--topic",
            paramLabel = "TOPIC",
            completionCandidates = TopicNames.class,
            description = "Only those of this topic, such as grab.requests.")
    @Nullable
    String topic;

    @Option(names = "--reason", paramLabel = "TEXT", description = "Only those whose reason holds this text.")
    @Nullable
    String reason;

    @Option(names = "--id", paramLabel = "ID", description = "Only this letter. May be repeated.")
    Set<String> ids = new HashSet<>();

    @Mixin
    TimeOptions times = new TimeOptions();

    LetterFilter filter(ZoneId zone) {
        return new LetterFilter(topic, reason, times.from(zone), times.to(zone), ids);
    }

    boolean isEmpty() {
        return topic == null
                && (reason == null || reason.isBlank())
                && ids.isEmpty()
                && times.from == null
                && times.to == null;
    }
}
