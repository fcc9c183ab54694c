package io.raincheck.producer.progress;

import io.raincheck.contracts.reminder.ReminderState;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How far one stage has come.
 *
 * @param expectedFinish when the last waiting reminder goes, at one notifier's full rate; absent if none waits
 */
record StageProgress(
        int stage,
        Instant dueAt,
        Instant expiresAt,
        Map<ReminderState, Long> states,
        List<ReasonCount> reasons,
        @Nullable Instant expectedFinish) {
    record ReasonCount(ReminderState state, String reason, long count) {}
}
