package io.raincheck.redpacket.round;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.raincheck.redpacket.SteppedRound;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.support.TransactionTemplate;

class RoundLocksTest extends SteppedRound {
    private final RoundLocks locks = SERVICE.bean(RoundLocks.class);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final CompletableFuture<Void> thaw = new CompletableFuture<>();

    @AfterEach
    void thawAll() {
        thaw.complete(null);
        threads.shutdown();
    }

    private CompletableFuture<Void> sharing(Runnable work) {
        return CompletableFuture.runAsync(
                () -> SERVICE.bean(TransactionTemplate.class).executeWithoutResult(transaction -> {
                    if (!locks.tryToShare(List.of(id)).isEmpty()) {
                        work.run();
                    }
                }),
                threads);
    }

    private void awaitLocks(int count) {
        await().until(() -> jdbc.sql("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND objid::bigint = ?")
                        .param(Integer.toUnsignedLong(id.hashCode()))
                        .query(Long.class)
                        .single()
                == count);
    }

    @Test
    void neitherAFrozenWorkerNorNewOnesKeepTheCloserOut() {
        define(5, "");
        var order = new CopyOnWriteArrayList<String>();
        var frozen = sharing(thaw::join);
        awaitLocks(1);
        assertThat(SERVICE.call("POST", path + "/pause", "").status()).isEqualTo(200);
        awaitLocks(1);

        var closer = CompletableFuture.runAsync(() -> locks.exclusively(id, () -> order.add("closer")), threads);
        awaitLocks(2);
        sharing(() -> order.add("worker that came while the closer waited")).join();

        await().until(closer::isDone);
        sharing(() -> order.add("worker")).join();
        assertThat(order).containsExactly("closer", "worker");
        thaw.complete(null);
        await().until(frozen::isCompletedExceptionally);
    }
}
