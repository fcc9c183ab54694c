package io.raincheck.redpacket.interleaving;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.platform.kafka.Received;
import java.util.ArrayList;
import java.util.List;

/** A partition of the requests topic, with the workers' committed offset. */
final class Partition {
    private final List<Received<GrabRequest>> records = new ArrayList<>();
    private int committed;

    void append(Received<GrabRequest> record) {
        records.add(record);
    }

    List<Received<GrabRequest>> poll(int most) {
        return List.copyOf(records.subList(committed, Math.min(records.size(), committed + most)));
    }

    int committed() {
        return committed;
    }

    /** A worker that has lost the partition commits late, and cannot move the offset back. */
    void commit(int offset) {
        committed = Math.max(committed, offset);
    }

    boolean caughtUp() {
        return committed == records.size();
    }
}
