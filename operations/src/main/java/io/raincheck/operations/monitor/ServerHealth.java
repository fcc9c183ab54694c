package io.raincheck.operations.monitor;

import static io.raincheck.platform.kafka.KafkaFutures.await;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.raincheck.platform.metrics.CachedReading;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.springframework.boot.health.contributor.CompositeHealthContributor;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthContributor;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.PropertySource;
import org.springframework.jdbc.core.simple.JdbcClient;
import redis.clients.jedis.UnifiedJedis;

/** Whether this process reaches each server: for readiness, and as {@code raincheck_server_up}. */
@Configuration(proxyBeanMethods = false)
@PropertySource("classpath:raincheck-health.properties")
class ServerHealth {
    private static final int KAFKA_TIMEOUT_MS = 3_000;

    @Bean
    HealthContributor servers(Admin kafka, UnifiedJedis redis, JdbcClient jdbc, MeterRegistry meters, Clock clock) {
        Map<String, Supplier<Object>> questions = Map.of(
                "kafka",
                () -> await(kafka.describeCluster(new DescribeClusterOptions().timeoutMs(KAFKA_TIMEOUT_MS))
                        .nodes()),
                "redis",
                () -> redis.exists("readiness"),
                "postgres",
                () -> jdbc.sql("SELECT 1").query().singleValue());
        var indicators = new HashMap<String, HealthIndicator>();
        questions.forEach((server, question) -> {
            var answer = new CachedReading<>("Reaching " + server, Duration.ofSeconds(1), clock, question);
            Gauge.builder("raincheck.server.up", () -> answer.get().isPresent() ? 1 : 0)
                    .tag("server", server)
                    .description("1 while the server answers this process")
                    .register(meters);
            indicators.put(server, () -> (answer.get().isPresent() ? Health.up() : Health.down()).build());
        });
        return CompositeHealthContributor.fromMap(indicators);
    }
}
