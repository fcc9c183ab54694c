package io.raincheck.platform.dispatch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Flow;
import org.junit.jupiter.api.Test;

class BoundedBodyTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private volatile boolean cancelled;

    @Test
    void joinsACharacterThatIsSplitAndKeepsTheConnection() throws Exception {
        BoundedBody body = subscribed();
        byte[] text = "红包".getBytes(UTF_8);
        body.onNext(List.of(ByteBuffer.wrap(text, 0, 1), ByteBuffer.wrap(text, 1, 3)));
        body.onNext(List.of(ByteBuffer.wrap(text, 4, 2)));
        body.onComplete();

        assertThat(body.await(PATIENCE)).isEqualTo("红包");
        assertThat(cancelled).isFalse();
    }

    @Test
    void keepsTheStartOfAnEndlessBodyAndReadsNoFurther() throws Exception {
        BoundedBody body = subscribed();
        for (int part = 0; part < 3; part++) {
            body.onNext(List.of(ByteBuffer.wrap("x".repeat(40_000).getBytes(UTF_8))));
        }

        assertThat(body.await(PATIENCE)).isEqualTo("x".repeat(64 * 1024));
        assertThat(cancelled).isTrue();
    }

    @Test
    void givesUpOnABodyThatStalls() {
        BoundedBody body = subscribed();

        assertThatThrownBy(() -> body.await(Duration.ofMillis(20))).isInstanceOf(HttpTimeoutException.class);
        assertThat(cancelled).isTrue();
    }

    @Test
    void halfABodyIsAFault() {
        BoundedBody body = subscribed();
        body.onNext(List.of(ByteBuffer.wrap("{\"errcode\":4".getBytes(UTF_8))));
        body.onError(new IOException("reset"));

        assertThatThrownBy(() -> body.await(PATIENCE)).hasRootCauseMessage("reset");
    }

    private BoundedBody subscribed() {
        var body = new BoundedBody();
        body.onSubscribe(new Flow.Subscription() {
            @Override
            public void request(long count) {}

            @Override
            public void cancel() {
                cancelled = true;
            }
        });
        return body;
    }
}
