package io.raincheck.redpacket.win;

import io.raincheck.platform.timeline.TimelineEntry;
import io.raincheck.platform.timeline.TimelineSource;
import java.util.List;
import org.springframework.stereotype.Component;

@Component
record WinsOfUser(WinStore wins) implements TimelineSource {
    @Override
    public List<TimelineEntry> of(String userId) {
        return wins.ofUserInAllRounds(userId, "", 0, MOST).stream()
                .map(win -> TimelineEntry.ofPacket(
                        TimelineEntry.Kind.WIN, win.wonAt(), win.roundId(), win.packet(), null, win))
                .toList();
    }
}
