package io.raincheck.operations.monitor;

import io.raincheck.operations.deadletter.DeadLetterCounts;
import io.raincheck.platform.access.Access;
import io.raincheck.platform.access.Allow;
import io.raincheck.platform.web.ApiException;
import io.raincheck.platform.web.Page;
import java.util.List;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Both lists have a row for each consumed topic, and always come whole. */
@RestController
class MonitorController {
    private final ConsumerLags lags;
    private final DeadLetterCounts deadLetters;

    MonitorController(ConsumerLags lags, DeadLetterCounts deadLetters) {
        this.lags = lags;
        this.deadLetters = deadLetters;
    }

    @Allow(Access.VIEWER)
    @GetMapping("/api/v1/backlog")
    Page<ConsumerLag> backlog() {
        return whole(lags.recent(), "Kafka");
    }

    @GetMapping("/api/v1/dead-letters")
    Page<DeadLetterCounts.Count> deadLetters() {
        return whole(deadLetters.recent(), "Kafka/PostgreSQL");
    }

    private static <T> Page<T> whole(Optional<List<T>> rows, String server) {
        return new Page<>(
                rows.orElseThrow(() -> new ApiException(HttpStatus.SERVICE_UNAVAILABLE, "SERVER_UNAVAILABLE", server)),
                null);
    }
}
