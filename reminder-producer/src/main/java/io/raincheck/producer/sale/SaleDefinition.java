package io.raincheck.producer.sale;

import static io.raincheck.contracts.InvalidValueException.required;

import io.raincheck.contracts.Ids;
import io.raincheck.contracts.InvalidValueException;
import io.raincheck.reminders.SaleFacts;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A sale as its owner defines it.
 *
 * @param page the Mini Program page that a tap opens
 * @param remindBefore longest first, which is the order of the stages
 */
record SaleDefinition(
        String title,
        Instant startsAt,
        @Nullable String url,
        @Nullable String page,
        List<Duration> remindBefore) {
    private static final List<Duration> USUAL_STAGES = List.of(Duration.ofHours(1), Duration.ofMinutes(5));
    private static final int MAX_STAGES = 5;
    private static final Duration SHORTEST = Duration.ofSeconds(1);
    private static final Duration LONGEST = Duration.ofDays(366);
    private static final int MAX_TITLE = 200;
    private static final int MAX_LINK = 1024;
    private static final Pattern URL = Pattern.compile("(?i)https?://[^\\s/?#]+\\S*");
    private static final Pattern PAGE = Pattern.compile("[^\\s:?]+(\\?\\S*)?");

    SaleDefinition {
        if (Ids.text("title", title, MAX_TITLE).isBlank()) {
            throw new InvalidValueException("title", "must not be blank");
        }
        required("startsAt", startsAt);
        url = link("url", url, URL, "must start with https:// or http:// and hold no space");
        page = link("page", page, PAGE, "must be a Mini Program path such as pages/sale?id=1");
        remindBefore = remindBefore == null ? USUAL_STAGES : longestFirst(remindBefore);
    }

    boolean hasScheduleOf(SaleDefinition other) {
        return startsAt.equals(other.startsAt) && remindBefore.equals(other.remindBefore);
    }

    SaleFacts facts(String saleId) {
        return new SaleFacts(saleId, title, startsAt, url, page);
    }

    /** When a stage is due. Each expires when the next is due, and one past the last stands for the start. */
    Instant dueAt(int stage) {
        return stage > remindBefore.size() ? startsAt : startsAt.minus(remindBefore.get(stage - 1));
    }

    /** Who comes after this skips the stage. The last stage is still sent to those who come when it is due. */
    Instant joinBy(int stage) {
        return stage == remindBefore.size() ? startsAt : dueAt(stage);
    }

    private static @Nullable String link(String field, @Nullable String value, Pattern shape, String problem) {
        if (value == null || value.isBlank()) {
            return null;
        }
        if (!shape.matcher(Ids.text(field, value.strip(), MAX_LINK)).matches()) {
            throw new InvalidValueException(field, problem);
        }
        return value.strip();
    }

    private static List<Duration> longestFirst(List<Duration> given) {
        if (given.isEmpty() || given.size() > MAX_STAGES) {
            throw new InvalidValueException("remindBefore", "must hold 1 to " + MAX_STAGES + " durations");
        }
        var sorted = new TreeSet<Duration>(Comparator.reverseOrder());
        for (int i = 0; i < given.size(); i++) {
            String field = "remindBefore[" + i + "]";
            Duration before = required(field, given.get(i));
            if (before.compareTo(SHORTEST) < 0 || before.compareTo(LONGEST) > 0) {
                throw new InvalidValueException(field, "must be from PT1S to P366D");
            }
            if (!sorted.add(before.truncatedTo(ChronoUnit.MILLIS))) {
                throw new InvalidValueException(field, "repeats an earlier duration");
            }
        }
        return List.copyOf(sorted);
    }
}
