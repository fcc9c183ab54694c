package io.raincheck.redpacket.pool;

import io.raincheck.redpacket.round.StoredRound;
import java.util.List;
import java.util.UUID;

/**
 * The Redis keys of a round, under one hash tag. Four belong to one epoch, so a stale loader or worker cannot touch
 * the live pool. Losses belong to the draw, and so outlast a rebuild or top-up.
 *
 * @param copy what the four keys of this epoch start with
 * @param copies a sorted set of every {@code copy} that may exist, by epoch, to clear them away
 */
record PoolKeys(String copy, String losses, String copies) {
    static PoolKeys of(String prefix, StoredRound round) {
        String base = prefix + "pool:{" + round.id() + "}:";
        String draw = base + round.drawId() + ":";
        return new PoolKeys(draw + round.epoch(), draw + "losses", base + "copies");
    }

    static List<String> ofCopy(String copy) {
        return List.of(copy + ":counts", copy + ":packets", copy + ":wins", copy + ":users");
    }

    static UUID drawOf(String copy) {
        String[] parts = copy.split(":", -1);
        return UUID.fromString(parts[parts.length - 2]);
    }

    String packets() {
        return ofCopy(copy).get(1);
    }

    String wins() {
        return ofCopy(copy).get(2);
    }

    String users() {
        return ofCopy(copy).get(3);
    }

    List<String> all() {
        List<String> keys = ofCopy(copy);
        return List.of(keys.get(0), keys.get(1), keys.get(2), keys.get(3), losses);
    }
}
