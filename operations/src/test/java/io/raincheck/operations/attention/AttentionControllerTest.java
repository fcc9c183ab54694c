package io.raincheck.operations.attention;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.platform.access.Access;
import io.raincheck.platform.access.Caller;
import io.raincheck.platform.attention.AttentionItem;
import io.raincheck.platform.attention.AttentionSource;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AttentionControllerTest {
    private static final Caller ADMIN = new Caller(Access.ADMIN, "admin:1");

    private record Source(String subject, Supplier<List<AttentionItem>> read) implements AttentionSource {
        @Override
        public List<AttentionItem> items() {
            return read.get();
        }
    }

    @Test
    void aSourceThatFailsOrHangsHidesNoOtherAndTheWorstComeFirst() {
        var never = new CompletableFuture<List<AttentionItem>>();
        var controller = of(
                () -> List.of(AttentionItem.warning("MILD")),
                () -> {
                    throw new IllegalStateException("away");
                },
                never::join,
                () -> List.of(AttentionItem.error("GRAVE")));

        assertThat(controller.attention(ADMIN).items())
                .extracting(AttentionItem::code)
                .containsExactly("UNREADABLE", "UNREADABLE", "GRAVE", "MILD");
        never.complete(List.of());
    }

    @Test
    void onlyAKeyThatSeesUsersReadsTheWalletsWords() {
        var controller = of(() -> List.of(AttentionItem.error("GRAVE").withNote("ann is frozen")));

        assertThat(controller.attention(ADMIN).items().get(0).note()).isEqualTo("ann is frozen");
        assertThat(controller
                        .attention(new Caller(Access.VIEWER, "viewer:1"))
                        .items()
                        .get(0)
                        .note())
                .isNull();
    }

    @Test
    void manyRequestsShareOneReading() {
        var readings = new AtomicInteger();
        var controller = of(() -> List.of(AttentionItem.error("GRAVE", readings.incrementAndGet())));
        long began = System.nanoTime();

        IntStream.range(0, 200).forEach(n -> controller.attention(ADMIN));

        assertThat((long) readings.get())
                .isBetween(1L, 1 + Duration.ofNanos(System.nanoTime() - began).toSeconds());
    }

    @SafeVarargs
    private static AttentionController of(Supplier<List<AttentionItem>>... reads) {
        var sources = new ArrayList<AttentionSource>();
        for (var read : reads) {
            sources.add(new Source("subject.queues", read));
        }
        return new AttentionController(sources, Clock.systemUTC());
    }
}
