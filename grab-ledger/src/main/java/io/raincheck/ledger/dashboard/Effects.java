package io.raincheck.ledger.dashboard;

import java.util.HashMap;
import java.util.Map;

/** What a projection did with a batch, in an operator's words. */
final class Effects {
    private Effects() {}

    static Map<String, Long> of(long records, long stored) {
        var effects = new HashMap<>(Map.of("stored", stored, "not newer than what is stored", records - stored));
        effects.values().removeIf(count -> count == 0);
        return effects;
    }
}
