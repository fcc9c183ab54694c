package io.raincheck.notifier;

import static org.awaitility.Awaitility.await;

import io.raincheck.contracts.Topic;
import io.raincheck.contracts.Topics;
import io.raincheck.platform.chore.Chore;
import io.raincheck.platform.kafka.Offsets;
import io.raincheck.platform.kafka.Received;
import io.raincheck.platform.kafka.TopicHandler;
import io.raincheck.platform.postgres.DatabaseClock;
import io.raincheck.sandbox.client.TopicClient;
import io.raincheck.sandbox.servers.TestServers;
import io.raincheck.sandbox.time.MovableClock;
import io.raincheck.sandbox.wechat.WeChatStandIn;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.springframework.jdbc.core.simple.JdbcClient;

/** An installation with no workers: the test moves its clock, runs its chores and hands it its topics' records. */
public final class Shop {
    private static final Map<Map<String, String>, Shop> OPEN = new HashMap<>();

    public final MovableClock clock = new MovableClock(Instant.parse("2030-11-01T00:00:00Z"));
    public final Service service;
    public final Topics topics;
    public WeChatStandIn wechat = WeChatStandIn.start(0, clock);

    private final Map<String, Consumer<byte[], byte[]>> consumers = new HashMap<>();
    private final TopicClient kafka = new TopicClient(TestServers.shared().kafkaBootstrap());

    private Shop(Map<String, String> overrides) {
        var variables = new HashMap<>(wechat.environment());
        variables.putAll(Map.of("RAINCHECK_ROLES", "none", "RAINCHECK_TOPICS_PARTITIONS", "1"));
        variables.putAll(Map.of("RAINCHECK_REMINDERS_RATE", "10000", "RAINCHECK_REMINDERS_TIMEOUT", "30s"));
        variables.putAll(overrides);
        var moved = new DatabaseClock(null) {
            @Override
            public Instant now() {
                return clock.instant();
            }
        };
        service = Service.start(TestServers.shared().freshSettings(), variables, context -> {
            context.getBeanFactory().registerSingleton("clock", clock);
            context.registerBean("movedClock", DatabaseClock.class, () -> moved, bean -> bean.setPrimary(true));
        });
        topics = service.bean(Topics.class);
    }

    /** Tests that ask for the same settings share one. */
    public static Shop with(Map<String, String> variables) {
        return OPEN.computeIfAbsent(variables, Shop::new);
    }

    /** Starts a new day, with a WeChat that is well-behaved and has delivered nothing. */
    public void startOver() {
        clock.set(clock.instant().truncatedTo(ChronoUnit.DAYS).plus(Duration.ofDays(2)));
        int port = wechat.url().getPort();
        wechat.close();
        wechat = WeChatStandIn.start(port, clock);
    }

    /** Does all that can be done at the present time. */
    public void work() {
        queue();
        send();
        announce();
    }

    public void queue() {
        run("emit-reminders");
        handle(topics.reminderDue(), unread(topics.reminderDue()));
    }

    /** Makes every call that may be made, and records how each ended. */
    public void send() {
        run("expire-reminders");
        boolean more;
        do {
            more = pass("send-reminders");
            await().atMost(Duration.ofSeconds(60))
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(5))
                    .until(() -> !pass("record-attempts") && markedJustNow() == 0);
        } while (more && clockMovesOn());
    }

    public void announce() {
        run("match-reports");
        run("announce-deliveries");
        handle(topics.reminderStatus(), unread(topics.reminderStatus()));
    }

    public void run(String chore) {
        for (boolean more = true; more; ) {
            more = pass(chore);
        }
    }

    /** The records that have reached the topic since the last call. */
    public <V> List<V> unread(Topic<V> topic) {
        var partitions = List.of(new TopicPartition(topic.name(), 0));
        var consumer = consumers.computeIfAbsent(topic.name(), name -> {
            var fresh = kafka.consumer();
            fresh.assign(partitions);
            fresh.seekToBeginning(partitions);
            return fresh;
        });
        long end = service.bean(Offsets.class).ends(topic.name()).get(0);
        var values = new ArrayList<V>();
        while (consumer.position(partitions.get(0)) < end) {
            consumer.poll(Duration.ofMillis(20)).forEach(record -> values.add(topic.read(record.value())));
        }
        return values;
    }

    public <V> Map<String, Long> handle(Topic<V> topic, List<V> values) {
        return values.isEmpty() ? Map.of() : handler(topic).handle(received(values));
    }

    public <V> Map<String, Long> preview(Topic<V> topic, List<V> values) {
        return handler(topic).preview(received(values));
    }

    private <V> List<Received<V>> received(List<V> values) {
        return values.stream()
                .map(value -> new Received<>(value, clock.instant()))
                .toList();
    }

    @SuppressWarnings("unchecked")
    private <V> TopicHandler<V> handler(Topic<V> topic) {
        return service.context().getBeansOfType(TopicHandler.class).values().stream()
                .filter(handler -> handler.topic().name().equals(topic.name()))
                .findFirst()
                .orElseThrow();
    }

    public boolean pass(String name) {
        try {
            return service.context().getBeansOfType(Chore.class).values().stream()
                    .filter(chore -> chore.name().equals(name))
                    .findFirst()
                    .orElseThrow()
                    .pass()
                    .run();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    // The rate limit refills only as time passes.
    private boolean clockMovesOn() {
        clock.advance(Duration.ofMillis(10));
        return true;
    }

    private long markedJustNow() {
        return service.bean(JdbcClient.class)
                .sql("SELECT count(*) FROM notifier.delivery WHERE attempt_at = ?::timestamptz")
                .param(clock.instant().toString())
                .query(Long.class)
                .single();
    }
}
