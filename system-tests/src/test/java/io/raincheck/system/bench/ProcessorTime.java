package io.raincheck.system.bench;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The processor time that some processes or threads have used since this was made. One that has ended is left out. */
final class ProcessorTime {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final Supplier<Map<Long, Long>> nanosById;
    private final Map<Long, Long> atStart;

    private ProcessorTime(Supplier<Map<Long, Long>> nanosById) {
        this.nanosById = nanosById;
        this.atStart = nanosById.get();
    }

    /** With the processes that it started. */
    static ProcessorTime of(ProcessHandle process) {
        return new ProcessorTime(() -> Stream.concat(Stream.of(process), process.descendants())
                .collect(Collectors.toMap(
                        ProcessHandle::pid,
                        each -> each.info()
                                .totalCpuDuration()
                                .orElse(Duration.ZERO)
                                .toNanos())));
    }

    /** The broker shares this JVM with the load, so only its threads that serve requests count. */
    static ProcessorTime ofBroker() {
        return new ProcessorTime(() -> Stream.of(THREADS.getThreadInfo(THREADS.getAllThreadIds()))
                .filter(Objects::nonNull)
                .filter(thread -> thread.getThreadName().matches("(data-plane|group-coordinator|kafka-scheduler).*"))
                .collect(Collectors.toMap(
                        thread -> thread.getThreadId(), thread -> THREADS.getThreadCpuTime(thread.getThreadId()))));
    }

    double seconds() {
        return nanosById.get().entrySet().stream()
                        .mapToDouble(now -> Math.max(0, now.getValue() - atStart.getOrDefault(now.getKey(), 0L)))
                        .sum()
                / 1e9;
    }
}
