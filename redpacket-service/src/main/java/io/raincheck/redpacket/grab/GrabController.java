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
import io.raincheck.platform.web.Bodies;
import io.raincheck.platform.web.StrictJson;
import io.raincheck.redpacket.GrabSettings;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * The HTTP grab. It goes through the topics like any other, and holds no thread while it waits. It writes its own reply:
 * if it returned a future, Spring would take every request through the filters and the routing a second time.
 */
@RestController
@ConditionalOnWebApplication
class GrabController implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final String NOT_TAKEN = GrabController.class.getName() + ".notTaken";

    /** An event and no definition, so other fields are passed over, as on the topic. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Body(@Nullable String userId, @Nullable String requestId) {}

    private final GrabClient client;
    private final Topics topics;
    private final StrictJson json;

    GrabController(KafkaClients clients, Topics topics, GrabSettings settings, StrictJson json) {
        this.client = new GrabClient(clients.common(), topics, settings.maxWaiting());
        this.topics = topics;
        this.json = json;
    }

    @Allow(Access.UPSTREAM)
    @PostMapping("/api/v1/rounds/{id}/grabs")
    void grab(@PathVariable String id, HttpServletRequest http, HttpServletResponse response) throws IOException {
        if (http.getAttribute(NOT_TAKEN) instanceof String reason) {
            throw new ApiException(HttpStatus.SERVICE_UNAVAILABLE, "GRAB_NOT_TAKEN", reason);
        }
        Body body = json.read(Body.class, Bodies.read(http));
        var request = new GrabRequest(id, Ids.text("userId", body.userId()), Ids.text("requestId", body.requestId()));
        AsyncContext exchange = http.startAsync();
        // The future always ends, and the server must not reuse the response before it does.
        exchange.setTimeout(0);
        var unused = client.grab(request, PATIENCE).whenComplete((result, fault) -> {
            if (fault == null) {
                reply(exchange, response, HttpStatus.OK, topics.grabResults().write(result));
            } else if (fault instanceof TimeoutException) {
                reply(
                        exchange,
                        response,
                        HttpStatus.ACCEPTED,
                        topics.grabRequests().write(request));
            } else {
                // Back to the top of this method, to become a problem like any other refusal.
                http.setAttribute(NOT_TAKEN, String.valueOf(fault.getMessage()));
                exchange.dispatch();
            }
        });
    }

    /** The body fits the response's buffer, so the calling thread never waits for the network. */
    private static void reply(AsyncContext exchange, HttpServletResponse response, HttpStatus status, byte[] body) {
        try {
            response.setStatus(status.value());
            response.setContentType(MediaType.APPLICATION_JSON_VALUE);
            response.getOutputStream().write(body);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            exchange.complete();
        }
    }

    @Override
    public void close() {
        client.close();
    }
}
