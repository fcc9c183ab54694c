package io.raincheck.redpacket.grab;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.raincheck.contracts.Ids;
import io.raincheck.contracts.Topics;
import io.raincheck.contracts.client.GrabClient;
import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.platform.access.Access;
import io.raincheck.platform.access.Allow;
import io.raincheck.platform.kafka.KafkaClients;
import io.raincheck.platform.web.ApiException;
import io.raincheck.platform.web.JsonBody;
import io.raincheck.redpacket.GrabSettings;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** The HTTP grab. It goes through the topics like any other, and holds no thread while it waits. */
@RestController
@ConditionalOnWebApplication
class GrabController implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    /** An event and no definition, so other fields are passed over, as on the topic. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Body(@Nullable String userId, @Nullable String requestId) {}

    private final GrabClient client;

    GrabController(KafkaClients clients, Topics topics, GrabSettings settings) {
        this.client = new GrabClient(clients.common(), topics, settings.maxWaiting());
    }

    @Allow(Access.UPSTREAM)
    @PostMapping("/api/v1/rounds/{id}/grabs")
    CompletableFuture<ResponseEntity<Object>> grab(@PathVariable String id, @JsonBody Body body) {
        var request = new GrabRequest(id, Ids.text("userId", body.userId()), Ids.text("requestId", body.requestId()));
        return client.grab(request, PATIENCE).handle((result, fault) -> {
            if (fault == null) {
                return ResponseEntity.ok(result);
            }
            if (fault instanceof TimeoutException) {
                return ResponseEntity.accepted().body(request);
            }
            throw new ApiException(
                    HttpStatus.SERVICE_UNAVAILABLE, "GRAB_NOT_TAKEN", String.valueOf(fault.getMessage()));
        });
    }

    @Override
    public void close() {
        client.close();
    }
}
