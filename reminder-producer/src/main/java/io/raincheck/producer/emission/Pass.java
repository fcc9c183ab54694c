package io.raincheck.producer.emission;

import io.raincheck.reminders.ReminderSettings;
import io.raincheck.reminders.Stage;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the walk over a stage's subscribers stands. The first pass emits every reminder. Later ones emit those that
 * are still unanswered, in case the broker lost them or their answers.
 *
 * @param cursor the last openid of the pass under way; null between passes
 * @param emitted by the pass under way
 * @param nextAt when there is more to do; null if never
 */
record Pass(
        long stageId,
        String queuedThrough,
        @Nullable String cursor,
        long emitted,
        @Nullable Instant nextAt) {
    /** Sorts after every openid. */
    static final String END = "~";

    private static final Duration SHORTEST_REST = Duration.ofSeconds(15);

    Pass begun(Instant now) {
        return new Pass(stageId, queuedThrough, "", 0, now);
    }

    /** The last openid to look at. Once the stage is over, nothing is emitted for the first time. */
    String bound(Stage stage, Instant now) {
        return stage.isOver(now) ? queuedThrough : END;
    }

    Pass advanced(String openid, int more, Instant now) {
        return new Pass(
                stageId, openid.compareTo(queuedThrough) > 0 ? openid : queuedThrough, openid, emitted + more, now);
    }

    Pass retired() {
        return new Pass(stageId, queuedThrough, null, 0, null);
    }

    /** Rests until the notifiers should have answered, and longer as the stage ages, but looks again while it helps. */
    Pass ended(Stage stage, ReminderSettings settings, Instant now) {
        if (stage.isOver(now) && (emitted == 0 || now.isAfter(stage.expiresAt().plus(settings.retention())))) {
            return retired();
        }
        Duration rest = Duration.between(stage.dueAt(), now).plus(settings.timeToSend(emitted));
        if (!stage.isOver(now)) {
            rest = Collections.min(
                    List.of(rest, Duration.between(now, stage.expiresAt()).dividedBy(2)));
        }
        return new Pass(stageId, queuedThrough, null, 0, now.plus(Collections.max(List.of(rest, SHORTEST_REST))));
    }
}
