package io.raincheck.contracts.round;

import io.raincheck.contracts.Ids;
import org.jspecify.annotations.Nullable;

/**
 * The largest cash packet won, the lowest packet number on a tie.
 *
 * @param userId left out for a viewer's key
 */
public record Luckiest(@Nullable String userId, long amount) {
    public Luckiest {
        if (userId != null) {
            Ids.text("userId", userId);
        }
    }
}
