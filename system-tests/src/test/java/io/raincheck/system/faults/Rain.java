package io.raincheck.system.faults;

import io.raincheck.contracts.Json;
import io.raincheck.contracts.Topic;
import io.raincheck.contracts.grab.GrabRequest;
import io.raincheck.contracts.grab.GrabResult;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The load on one round: a steady crowd on the topic, some of whom ask again, there or over HTTP. */
final class Rain implements Load {
    private static final Duration TICK = Duration.ofMillis(10);
    private static final Duration REST_BETWEEN_HTTP_CALLS = Duration.ofMillis(50);
    private static final int ONE_REPEAT_IN = 20;

    // The crowd holds back while this many seconds of its requests wait, so a slow machine builds up no backlog.
    private static final int SECONDS_UNANSWERED = 3;
    private static final int SECONDS_UNCOUNTED = 8;

    private final Site site;
    private final Transcript transcript;
    private final RoundPlan plan;
    private final Topic<GrabRequest> topic;
    private final int rate;
    private final int partitions;
    private final Random random;
    private final Loop crowd;
    private final Loop httpCaller;
    private long lastTickNanos;
    private double owed;

    /** @param rate new requests a second */
    Rain(Site site, Transcript transcript, int rate) {
        this.site = site;
        this.transcript = transcript;
        this.plan = transcript.plan;
        this.topic = site.installation.topics().grabRequests();
        this.rate = rate;
        this.partitions = site.kafka.partitions(topic);
        this.random = new Random(plan.salt());
        site.crew.api().put("/rounds/" + plan.id(), plan.definition());
        lastTickNanos = System.nanoTime();
        crowd = new Loop("crowd", TICK, this::send);
        httpCaller = new Loop("http-caller", REST_BETWEEN_HTTP_CALLS, this::askOverHttp);
    }

    @Override
    public String id() {
        return plan.id();
    }

    @Override
    public List<Lag> lags() {
        return List.of(
                new Lag("Answers", transcript::sent, transcript::answeredWithoutGap),
                new Lag("Statistics", transcript::answered, transcript::counted),
                new Lag(
                        "Payouts",
                        transcript::won,
                        () -> transcript.paidWithoutGap(packet -> site.wallet.hasDecided(plan.id(), packet))));
    }

    private void send() {
        long now = System.nanoTime();
        long allowed = Math.min(
                transcript.answered() + (long) rate * SECONDS_UNANSWERED,
                transcript.counted() + (long) rate * SECONDS_UNCOUNTED);
        double room = (double) (allowed - transcript.sent());
        owed = Math.min(room, owed + rate * (double) (now - lastTickNanos) / 1e9);
        lastTickNanos = now;
        for (; owed >= 1; owed--) {
            int number = transcript.next();
            site.kafka.publish(topic, plan.request(number));
            if (random.nextInt(ONE_REPEAT_IN) == 0) {
                // On any partition, so that two workers meet the same request.
                byte[] again = topic.write(plan.request(random.nextInt(number + 1)));
                site.kafka.publish(new ProducerRecord<>(topic.name(), random.nextInt(partitions), null, again));
            }
        }
    }

    private void askOverHttp() {
        int sent = transcript.sent();
        if (sent == 0) {
            return;
        }
        try {
            var reply = site.crew
                    .anyApi(random)
                    .send("POST", "/rounds/" + plan.id() + "/grabs", plan.request(random.nextInt(sent)));
            if (reply.status() == 200) {
                transcript.hear(Json.MAPPER.readValue(reply.body(), GrabResult.class));
            }
        } catch (UncheckedIOException processIsDown) {
            // The request went to the topic as well, and its answer is awaited there.
        }
    }

    /** Ends the load and closes the round. It is settled while the next fault strikes. */
    @Override
    public void close() {
        httpCaller.close();
        crowd.close();
        site.kafka.flush();
        transcript.closing();
        Waits.askUntil(
                plan.id() + " to close",
                () -> site.crew.api().post("/rounds/" + plan.id() + "/close").isObject());
    }
}
