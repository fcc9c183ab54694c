package io.raincheck.ledger.stats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.raincheck.contracts.grab.GrabResult;
import io.raincheck.contracts.round.Round;
import io.raincheck.contracts.round.RoundStats;
import io.raincheck.contracts.round.TimelinePoint;
import io.raincheck.ledger.PublishedRounds;
import io.raincheck.ledger.tally.Digest;
import io.raincheck.platform.kafka.Publisher;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.springframework.stereotype.Component;

/** Writes to the counting tasks. What they know already changes nothing, so every call may be repeated. */
@Component
final class Feed {
    private static final int MAX_MESSAGE_BYTES = 256 * 1024;
    private static final int MAX_MESSAGE_SECONDS = 500;

    private final Layouts layouts;
    private final PublishedRounds rounds;
    private final Publisher publisher;

    Feed(Layouts layouts, PublishedRounds rounds, Publisher publisher) {
        this.layouts = layouts;
        this.rounds = rounds;
        this.publisher = publisher;
    }

    void results(List<GrabResult> results) {
        Map<String, List<Digest>> byRound = new HashMap<>();
        for (GrabResult result : results) {
            if (result.outcome().admitted()) {
                byRound.computeIfAbsent(result.roundId(), first -> new ArrayList<>())
                        .add(Digest.of(result));
            }
        }
        send(byRound, layouts::carried);
    }

    void carryOver(Map<String, List<Digest>> byRound) {
        send(byRound, layouts::current);
    }

    /** Drops those of a round that PostgreSQL lacks or that is finished, and wins that their round cannot have given. */
    private void send(Map<String, List<Digest>> byRound, Supplier<Layouts.Layout> to) {
        if (byRound.isEmpty()) {
            return;
        }
        List<Round> unfinished = rounds.withoutFinalStats(byRound.keySet());
        send(
                to,
                layout -> unfinished.stream()
                        .flatMap(round ->
                                split(layout, round, byRound.getOrDefault(round.roundId(), List.of())).stream())
                        .toList());
    }

    /** The round's merger publishes these, in the place of its own count. */
    void recounted(RoundStats stats, List<TimelinePoint> seconds) {
        List<StatsMessage> messages = new ArrayList<>();
        for (int from = 0; from < seconds.size(); from += MAX_MESSAGE_SECONDS) {
            messages.add(new StatsMessage.Recounted(
                    seconds.subList(from, Math.min(seconds.size(), from + MAX_MESSAGE_SECONDS)), null));
        }
        messages.add(new StatsMessage.Recounted(List.of(), stats));
        send(
                layouts::current,
                layout -> messages.stream()
                        .map(message -> record(layout, 0, stats.roundId(), message))
                        .toList());
    }

    /** Sends each round's message to every task of this layout, even if it is no longer the current one. */
    void broadcast(Layouts.Layout layout, Map<String, StatsMessage> byRound) {
        List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
        byRound.forEach((roundId, message) -> IntStream.range(0, layout.tasks())
                .forEach(task -> records.add(record(layout, task, roundId, message))));
        publisher.publish(records);
    }

    /** Records that arrive before the layout changes are carried over. Any others might not be, so they go again. */
    private void send(
            Supplier<Layouts.Layout> to, Function<Layouts.Layout, List<ProducerRecord<byte[], byte[]>>> records) {
        Layouts.Layout layout = to.get();
        String sentTo;
        do {
            publisher.publish(records.apply(layout));
            sentTo = layout.name();
            layout = to.get();
        } while (!layout.name().equals(sentTo));
    }

    private static List<ProducerRecord<byte[], byte[]>> split(
            Layouts.Layout layout, Round round, List<Digest> digests) {
        List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
        var byTask = new ByteArrayOutputStream[layout.tasks()];
        Arrays.setAll(byTask, task -> new ByteArrayOutputStream());
        IntConsumer flush = task -> {
            var message = new StatsMessage.Results(ByteBuffer.wrap(byTask[task].toByteArray()));
            records.add(record(layout, task, round.roundId(), message));
            byTask[task].reset();
        };
        for (Digest digest : digests) {
            if (digest.isPossibleIn(round)) {
                int task = digest.task(layout.tasks());
                byTask[task].writeBytes(digest.toBytes());
                if (byTask[task].size() >= MAX_MESSAGE_BYTES) {
                    flush.accept(task);
                }
            }
        }
        IntStream.range(0, byTask.length)
                .filter(task -> byTask[task].size() > 0)
                .forEach(flush);
        return records;
    }

    private static ProducerRecord<byte[], byte[]> record(
            Layouts.Layout layout, int task, String roundId, StatsMessage message) {
        return new ProducerRecord<>(layout.byUser(), task, roundId.getBytes(UTF_8), StatsMessage.write(message));
    }
}
