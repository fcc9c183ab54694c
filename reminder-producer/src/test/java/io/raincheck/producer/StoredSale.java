package io.raincheck.producer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.raincheck.platform.PlatformConfiguration;
import io.raincheck.platform.postgres.DatabaseClock;
import io.raincheck.sandbox.client.ApiClient;
import io.raincheck.sandbox.servers.TestServers;
import io.raincheck.sandbox.time.MovableClock;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Primary;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/** Gives each test a sale of its own, on a day of its own, in a producer with no workers and a clock that it moves. */
public abstract class StoredSale {
    protected static final MovableClock CLOCK = new MovableClock(Instant.parse("2030-11-01T00:00:00Z"));

    @EnableAutoConfiguration
    @Import({PlatformConfiguration.class, ReminderProducerConfiguration.class})
    static class Application {
        @Bean
        @Primary
        DatabaseClock movedClock(JdbcClient jdbc) {
            return new DatabaseClock(jdbc) {
                @Override
                public Instant now() {
                    return CLOCK.instant();
                }
            };
        }
    }

    protected static final ConfigurableApplicationContext SERVICE = new SpringApplicationBuilder(Application.class)
            .properties(new HashMap<String, Object>(TestServers.shared().freshSettings()))
            .properties("raincheck.roles=none", "raincheck.reminders.rate=10", "raincheck.reminders.daily-quota=9000")
            .run("--server.port=0", "--server.address=127.0.0.1", "--spring.main.banner-mode=off");
    protected static final ApiClient API = new ApiClient(
            URI.create("http://127.0.0.1:" + SERVICE.getEnvironment().getProperty("local.server.port")),
            TestServers.ADMIN_KEY);

    private static final AtomicInteger SALES = new AtomicInteger();

    protected final String saleId = "sale" + SALES.incrementAndGet();
    protected final String path = "/sales/" + saleId;
    protected final Instant start = CLOCK.instant().truncatedTo(ChronoUnit.DAYS).plus(Duration.ofHours(60));
    protected final Instant firstDue = start.minus(Duration.ofHours(1));
    protected final Instant lastDue = start.minus(Duration.ofMinutes(5));

    protected StoredSale() {
        CLOCK.set(start.minus(Duration.ofHours(12)));
        define(path, start);
    }

    protected static JsonNode define(String path, Instant startsAt) {
        return API.put(path, Map.of("title", "八点秒杀", "startsAt", startsAt));
    }

    /** Imports the users {@code o0}, {@code o1} and so on. */
    protected static JsonNode subscribe(String path, int count) {
        String file =
                IntStream.range(0, count).mapToObj(n -> "o" + n).collect(Collectors.joining("\n", "openid\n", ""));
        return API.post(path + "/subscriptions", file.getBytes(UTF_8));
    }

    protected long subscribers() {
        return API.get(path).get("subscribers").asLong();
    }
}
