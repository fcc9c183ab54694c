package io.raincheck.operations.replay;

import io.raincheck.contracts.InvalidValueException;
import io.raincheck.platform.kafka.TopicScan;
import io.raincheck.platform.kafka.TopicScan.Stretch;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The part of a topic that meets every bound given. Upper bounds are exclusive, and no partitions means all. */
public record ReplayRange(
        @Nullable Instant from,
        @Nullable Instant to,
        @Nullable Long fromOffset,
        @Nullable Long toOffset,
        Set<Integer> partitions) {
    public ReplayRange {
        if (from != null && to != null && !from.isBefore(to)) {
            throw new InvalidValueException("--to", "must be after --from");
        }
        if (toOffset != null && toOffset <= Objects.requireNonNullElse(fromOffset, 0L)) {
            throw new InvalidValueException("--to-offset", "must be above --from-offset, and above 0");
        }
    }

    /** Fixed before the first record is read, so a replay never chases live traffic or its own results. */
    Map<Integer, Stretch> in(String topic, TopicScan scan) {
        Map<Integer, Stretch> stretches = scan.whole(topic);
        if (!stretches.keySet().containsAll(partitions)) {
            throw new InvalidValueException("--partition", "must be among " + stretches.keySet());
        }
        if (!partitions.isEmpty()) {
            stretches.keySet().retainAll(partitions);
        }
        Map<Integer, Long> firsts = from == null ? Map.of() : scan.offsetsAt(topic, from);
        Map<Integer, Long> ends = to == null ? Map.of() : scan.offsetsAt(topic, to);
        stretches.replaceAll((partition, all) -> new Stretch(
                Math.max(
                        from == null ? all.from() : firsts.getOrDefault(partition, all.to()),
                        Objects.requireNonNullElse(fromOffset, 0L)),
                Math.min(
                        Math.min(all.to(), ends.getOrDefault(partition, all.to())),
                        Objects.requireNonNullElse(toOffset, Long.MAX_VALUE))));
        return stretches;
    }
}
