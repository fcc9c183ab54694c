package io.raincheck.redpacket.pool;

import io.raincheck.contracts.round.RoundState;
import io.raincheck.platform.attention.AttentionItem;
import io.raincheck.platform.attention.AttentionSource;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;

/** Tells of a Redis that is nearly full, and of what that has done to each round. */
@Component
public final class PoolAttention implements AttentionSource {
    private final Room room;
    private final Troubles troubles;

    PoolAttention(Room room, Troubles troubles) {
        this.room = room;
        this.troubles = troubles;
    }

    @Override
    public String subject() {
        return "subject.pools";
    }

    @Override
    public List<AttentionItem> items() {
        var items = new ArrayList<AttentionItem>();
        troubles.current().forEach(noted -> items.add(item(noted).aboutRound(noted.roundId(), noted.title())));
        if (room.isShort()) {
            items.add(AttentionItem.warning("REDIS_NEARLY_FULL"));
        }
        return items;
    }

    private static AttentionItem item(Troubles.Noted noted) {
        return switch (noted.trouble()) {
            case LOSSES_FORGOTTEN -> AttentionItem.warning("LOSSES_FORGOTTEN");
            case POOL_TOO_LARGE ->
                noted.state() == RoundState.SCHEDULED
                        ? AttentionItem.warning("POOL_TOO_LARGE")
                        : AttentionItem.error("POOL_TOO_LARGE");
        };
    }
}
