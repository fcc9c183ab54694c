package io.raincheck.platform.dispatch;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Threads for blocking calls. An asynchronous call costs more: on two cores the JDK starts a thread to end each. */
public final class Callers {
    private Callers() {}

    /** The threads start when needed and end when idle. The queue has no bound: a {@link Pacer} supplies that. */
    public static ExecutorService upTo(int inFlight, String name) {
        var threads = new CustomizableThreadFactory(name + "-");
        threads.setDaemon(true);
        var callers =
                new ThreadPoolExecutor(inFlight, inFlight, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), threads);
        callers.allowCoreThreadTimeOut(true);
        return callers;
    }
}
