package io.raincheck.system.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.raincheck.system.harness.Servers;
import org.springframework.jdbc.core.JdbcTemplate;

/** The usual durable solution: Kafka, one Lua call for each record, and one insert for each win. */
final class PerRecordPipeline implements AutoCloseable {
    private final HikariDataSource database = new HikariDataSource();
    private final JdbcTemplate jdbc = new JdbcTemplate(database);
    private final PlainPool pool;
    private final Pipeline pipeline;
    private volatile Load current;

    PerRecordPipeline(PlainPool pool) {
        this.pool = pool;
        database.setJdbcUrl(Servers.shared().newDatabaseUrl().get());
        jdbc.execute("""
                CREATE TABLE wins (round_id text COLLATE "C", user_id text COLLATE "C", request_id text NOT NULL,
                                   amount bigint NOT NULL, won_at timestamptz NOT NULL DEFAULT now(),
                                   PRIMARY KEY (round_id, user_id))
                """);
        this.pipeline = new Pipeline(Feed.PARTITIONS, this::grab);
    }

    double drain(Load load) {
        current = load;
        pool.fill(load);
        double rate = pipeline.drain(load);
        pool.checkAndEmpty(load);
        assertThat(jdbc.queryForObject("SELECT count(*) FROM wins WHERE round_id = ?", Integer.class, load.roundId()))
                .as("stored wins")
                .isEqualTo(load.winners());
        return rate;
    }

    private long grab(Pipeline.Request request) {
        // Where a user may win several times, it does without a cap.
        String holder = current.maxWinsPerUser() == 1 ? request.userId() : request.userId() + request.requestId();
        long amount = current.lucky(Load.indexOf(request.requestId()))
                ? pool.grabByScript(request.roundId(), holder)
                : pool.missByScript(request.roundId(), holder);
        if (amount > 0) {
            jdbc.update(
                    "INSERT INTO wins VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
                    request.roundId(),
                    holder,
                    request.requestId(),
                    amount);
        }
        return amount;
    }

    @Override
    public void close() {
        pipeline.close();
        database.close();
    }
}
