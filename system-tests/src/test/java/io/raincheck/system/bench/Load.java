package io.raincheck.system.bench;

import io.raincheck.contracts.grab.GrabRequest;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/** Requests from as many users, spread over some rounds. Ids come in no order, since real ones spare no index. */
record Load(List<String> roundIds, int requests, int packetsPerRound) {
    private static final HexFormat HEX = HexFormat.of();
    private static int made;

    /** New rounds, with one packet for every {@code oneIn} requests. */
    static Load of(int rounds, int requests, int oneIn) {
        String name = "rain-" + ++made + "-";
        return new Load(
                IntStream.range(0, rounds).mapToObj(round -> name + round).toList(),
                requests,
                Math.max(1, requests / rounds / oneIn));
    }

    String roundId() {
        return roundIds.get(0);
    }

    int packets() {
        return packetsPerRound * roundIds.size();
    }

    GrabRequest request(int index) {
        return new GrabRequest(roundIds.get(index % roundIds.size()), userId(index), HEX.toHexDigits(index));
    }

    /** Twelve characters. Multiplying by an odd number maps no two indexes to the same low 48 bits. */
    static String userId(int index) {
        return HEX.toHexDigits(index * 0x9E3779B97F4A7C15L, 12);
    }

    static int indexOf(String requestId) {
        return HexFormat.fromHexDigits(requestId);
    }
}
