package io.raincheck.contracts.grab;

import io.raincheck.contracts.Ids;

/** One attempt at a packet. The three ids together name it: sent again, it gets its earlier answer. */
public record GrabRequest(String roundId, String userId, String requestId) {
    public GrabRequest {
        Ids.name("roundId", roundId);
        Ids.text("userId", userId);
        Ids.text("requestId", requestId);
    }
}
