package io.raincheck.platform.dispatch;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Reads a reply's body within a size and a time. The JDK client's own time-out ends with the headers. */
final class BoundedBody implements HttpResponse.BodySubscriber<BoundedBody> {
    private static final int MAX_BYTES = 64 * 1024;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final CompletableFuture<String> body = new CompletableFuture<>();
    private volatile boolean whole;

    /** The text, or its start if it is long. After a fault the connection is closed. */
    String await(Duration timeout) throws IOException, InterruptedException {
        try {
            return body.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        } catch (TimeoutException e) {
            throw new HttpTimeoutException("the body stalled");
        } finally {
            body.cancel(false);
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The caller has the body's own future.
    public void onSubscribe(Flow.Subscription subscription) {
        body.whenComplete((text, fault) -> {
            if (!whole) {
                subscription.cancel();
            }
        });
        subscription.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        for (ByteBuffer buffer : buffers) {
            byte[] part = new byte[Math.min(buffer.remaining(), MAX_BYTES - bytes.size())];
            buffer.get(part);
            bytes.writeBytes(part);
        }
        if (bytes.size() == MAX_BYTES) {
            body.complete(bytes.toString(StandardCharsets.UTF_8));
        }
    }

    @Override
    public void onError(Throwable fault) {
        body.completeExceptionally(fault);
    }

    @Override
    public void onComplete() {
        whole = true;
        body.complete(bytes.toString(StandardCharsets.UTF_8));
    }

    /** Complete at once, so that the caller keeps the time itself. A timer for each call would cost more. */
    @Override
    public CompletionStage<BoundedBody> getBody() {
        return CompletableFuture.completedFuture(this);
    }
}
