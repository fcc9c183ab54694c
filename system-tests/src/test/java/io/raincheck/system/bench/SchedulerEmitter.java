package io.raincheck.system.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.zaxxer.hikari.HikariDataSource;
import io.raincheck.contracts.Topic;
import io.raincheck.contracts.Topics;
import io.raincheck.contracts.reminder.ReminderDue;
import io.raincheck.platform.kafka.KafkaFutures;
import io.raincheck.system.harness.Servers;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.springframework.jdbc.core.JdbcTemplate;

/** The usual way to emit reminders: a db-scheduler task for each, done once the broker has its event. */
final class SchedulerEmitter implements AutoCloseable {
    private static final int THREADS = 50;
    private static final int CONNECTIONS = 20;
    private static final Instant DUE = Instant.parse("2026-01-01T00:00:00Z");

    private final HikariDataSource database = new HikariDataSource();
    private final JdbcTemplate jdbc = new JdbcTemplate(database);
    private final Topics topics = Feed.newTopics();
    private final Feed feed = new Feed(topics);
    private final Producer<byte[], byte[]> producer = Feed.producer(Map.of());

    SchedulerEmitter() {
        database.setJdbcUrl(Servers.shared().newDatabaseUrl().get());
        database.setMaximumPoolSize(CONNECTIONS);
        // The columns that the library needs, and of its indexes only the one that claiming uses.
        jdbc.execute("""
                CREATE TABLE scheduled_tasks (
                    task_name text, task_instance text, task_data bytea, execution_time timestamptz NOT NULL,
                    picked boolean NOT NULL DEFAULT false, picked_by text, last_success timestamptz,
                    last_failure timestamptz, consecutive_failures int, last_heartbeat timestamptz,
                    version bigint NOT NULL DEFAULT 1, priority smallint, PRIMARY KEY (task_name, task_instance));
                CREATE INDEX ON scheduled_tasks (execution_time)
                """);
    }

    /** Reminders a second, until the broker has them all. */
    double emit(int subscribers) {
        jdbc.execute("TRUNCATE scheduled_tasks");
        jdbc.update(
                "INSERT INTO scheduled_tasks (task_name, task_instance, execution_time) SELECT 'remind', unnest(?::text[]), now()",
                (Object) IntStream.range(0, subscribers)
                        .mapToObj(ReminderServices::openid)
                        .toArray(String[]::new));
        jdbc.execute("ANALYZE scheduled_tasks");
        OneTimeTask<Void> remind = Tasks.oneTime("remind").execute((instance, context) -> publish(instance.getId()));
        Scheduler scheduler = Scheduler.create(database, remind)
                .threads(THREADS)
                .pollUsingLockAndFetch(4, 20)
                .pollingInterval(Duration.ofMillis(100))
                .build();
        String topic = topics.reminderDue().name();
        long goal = feed.records(topic) + subscribers;
        var stopwatch = new Stopwatch();
        scheduler.start();
        try {
            return subscribers / stopwatch.secondsUntil(() -> feed.records(topic) >= goal);
        } finally {
            scheduler.stop();
        }
    }

    private void publish(String openid) {
        Topic<ReminderDue> topic = topics.reminderDue();
        var due = new ReminderDue("1-" + openid, "sale", openid, 1, DUE, DUE.plusSeconds(3600));
        KafkaFutures.await(producer.send(new ProducerRecord<>(topic.name(), openid.getBytes(UTF_8), topic.write(due))));
    }

    @Override
    public void close() {
        producer.close();
        feed.close();
        database.close();
    }
}
