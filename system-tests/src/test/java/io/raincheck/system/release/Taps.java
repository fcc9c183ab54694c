package io.raincheck.system.release;

import static io.raincheck.system.harness.Program.PATIENCE;
import static org.awaitility.Awaitility.await;

import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.sandbox.client.TopicReader;
import io.raincheck.system.harness.Installation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** An upstream that sends grabs on the topic, and keeps the first answer to each. */
final class Taps implements AutoCloseable {
    private final Installation installation;
    private final TopicReader<GrabResult> results;
    private final List<GrabRequest> sent = new ArrayList<>();
    private final Map<GrabRequest, GrabResult> firstAnswers = new HashMap<>();
    private final List<GrabResult> laterAnswers = new ArrayList<>();

    Taps(Installation installation) {
        this.installation = installation;
        this.results = installation.kafka().readFromStart(installation.topics().grabResults());
    }

    /** Sends new requests from the users with these numbers, the last left out, and does not wait for the answers. */
    void send(String roundId, int firstUser, int lastUser, int tapsEach) {
        int users = lastUser - firstUser;
        List<GrabRequest> requests = IntStream.range(0, users * tapsEach)
                .mapToObj(n -> new GrabRequest(roundId, "用户" + (firstUser + n % users), "tap" + (sent.size() + n)))
                .toList();
        sent.addAll(requests);
        publish(requests);
    }

    void awaitANewAnswer() {
        int before = firstAnswers.size();
        hearUntil(() -> firstAnswers.size() > before);
    }

    void awaitAllAnswers() {
        hearUntil(() -> firstAnswers.keySet().containsAll(sent));
    }

    /** Sends every request again, and waits until each has had one more answer. */
    void repeatAll() {
        awaitAllAnswers();
        int before = laterAnswers.size();
        Set<GrabRequest> waiting = new HashSet<>(sent);
        publish(sent);
        hearUntil(() -> {
            laterAnswers.subList(before, laterAnswers.size()).forEach(answer -> waiting.remove(answer.request()));
            return waiting.isEmpty();
        });
    }

    List<GrabResult> firstAnswers(String roundId) {
        return firstAnswers.values().stream()
                .filter(answer -> answer.roundId().equals(roundId))
                .toList();
    }

    /** The later answers that differ from their request's first. */
    List<GrabResult> changedAnswers(String roundId) {
        return laterAnswers.stream()
                .filter(answer -> answer.roundId().equals(roundId))
                .filter(answer -> {
                    GrabResult first = firstAnswer(answer.request());
                    return answer.outcome() != first.outcome() || !Objects.equals(answer.packet(), first.packet());
                })
                .toList();
    }

    GrabResult firstAnswer(GrabRequest request) {
        return firstAnswers.get(request);
    }

    private void publish(Collection<GrabRequest> requests) {
        requests.forEach(
                request -> installation.kafka().publish(installation.topics().grabRequests(), request));
        installation.kafka().flush();
    }

    private void hearUntil(BooleanSupplier enough) {
        await().atMost(PATIENCE).pollInSameThread().until(() -> {
            for (GrabResult answer : results.poll()) {
                if (firstAnswers.putIfAbsent(answer.request(), answer) != null) {
                    laterAnswers.add(answer);
                }
            }
            return enough.getAsBoolean();
        });
    }

    @Override
    public void close() {
        results.close();
    }
}
