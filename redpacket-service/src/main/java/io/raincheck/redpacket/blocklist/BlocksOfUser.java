package io.raincheck.redpacket.blocklist;

import io.raincheck.platform.text.Phrase;
import io.raincheck.platform.timeline.TimelineEntry;
import io.raincheck.platform.timeline.TimelineSource;
import java.util.List;
import org.springframework.stereotype.Component;

@Component
record BlocksOfUser(Blocklist blocklist) implements TimelineSource {
    @Override
    public List<TimelineEntry> of(String userId) {
        return blocklist.history(userId, 0, MOST).stream()
                .map(change -> TimelineEntry.of(
                        TimelineEntry.Kind.BLOCKLIST,
                        change.at(),
                        Phrase.of("timeline." + change.action(), change.key()),
                        null,
                        change))
                .toList();
    }
}
