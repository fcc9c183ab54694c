package io.raincheck.ledger.dashboard;

import io.raincheck.contracts.round.Round;
import io.raincheck.ledger.PublishedRounds;
import io.raincheck.ledger.dashboard.StoredTimeline.Row;
import io.raincheck.platform.access.Access;
import io.raincheck.platform.access.Allow;
import io.raincheck.platform.text.Phrase;
import io.raincheck.platform.web.Page;
import io.raincheck.platform.web.PageRequest;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class TimelineController {
    /** A chart wants all its rows at once, so without a limit a page is as long as a page can be. */
    private static final int DEFAULT_ROWS = 10_000;
    /** A second later than this after the close is forged, and would squeeze the whole round into one row. */
    private static final Duration MAX_OVERRUN = Duration.ofHours(1);

    private final PublishedRounds rounds;
    private final StoredTimeline timeline;
    private final Clock clock;

    TimelineController(PublishedRounds rounds, StoredTimeline timeline, Clock clock) {
        this.rounds = rounds;
        this.timeline = timeline;
        this.clock = clock;
    }

    @GetMapping("/api/v1/rounds/{id}/stats/timeline")
    @Allow(Access.VIEWER)
    Page<Row> timeline(
            @PathVariable String id,
            @RequestParam(required = false) @Nullable Instant from,
            @RequestParam(required = false) @Nullable Instant to,
            @RequestParam(required = false) @Nullable String step,
            @RequestParam(required = false) @Nullable String limit,
            PageRequest asked) {
        Round round = rounds.get(id);
        if (from != null && to != null && to.isBefore(from)) {
            throw Phrase.invalid("to", "TO_BEFORE_FROM");
        }
        long start = (from == null ? round.startsAt() : from).getEpochSecond();
        long end = to == null ? naturalEnd(round) : secondsUp(to);
        long stepSeconds = Steps.seconds(step, end - start);

        PageRequest page = limit == null ? new PageRequest(DEFAULT_ROWS, asked.after()) : asked;
        long first = page.after().isEmpty() ? start : Math.min(Math.max(page.afterNumber(), start), end) + stepSeconds;
        long last = Math.min(end, first + page.fetch() * stepSeconds);
        List<Row> rows = first < last ? timeline.rows(id, first, last, stepSeconds) : List.of();
        return page.of(rows, row -> row.time().getEpochSecond());
    }

    /** Now, or the round's close; later if the broker's clock put traffic there. */
    private long naturalEnd(Round round) {
        return Math.max(
                Math.min(secondsUp(clock.instant()), secondsUp(round.closesAt())),
                timeline.lastSecond(round.roundId(), round.closesAt().plus(MAX_OVERRUN))
                        .map(last -> last.getEpochSecond() + 1)
                        .orElse(0L));
    }

    private static long secondsUp(Instant time) {
        return time.plusMillis(999).getEpochSecond();
    }
}
