package io.raincheck.system.bench;

import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Shares numbered items out among threads. */
final class Threads {
    private Threads() {}

    /** Items a second. */
    static double rate(int threads, int items, IntConsumer work) {
        var stopwatch = new Stopwatch();
        IntStream.range(0, threads)
                .mapToObj(first -> CompletableFuture.runAsync(
                        () -> IntStream.iterate(first, item -> item < items, item -> item + threads)
                                .forEach(work),
                        share -> new Thread(share).start()))
                .toList()
                .forEach(CompletableFuture::join);
        return items / stopwatch.seconds();
    }
}
