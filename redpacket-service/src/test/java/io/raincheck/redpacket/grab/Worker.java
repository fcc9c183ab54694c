package io.raincheck.redpacket.grab;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.platform.kafka.Received;
import io.raincheck.redpacket.Service;
import java.util.List;

/** Lets the tests of other packages step the worker. */
public final class Worker {
    private Worker() {}

    public static List<GrabResult> answer(Service service, List<Received<GrabRequest>> batch) {
        return service.bean(GrabWorker.class).answer(batch);
    }
}
