package io.raincheck.system.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.sandbox.servers.EmbeddedRedis;
import io.raincheck.sandbox.servers.Ports;
import io.raincheck.sandbox.wallet.WalletStandIn;
import io.raincheck.system.harness.Installation;
import io.raincheck.system.harness.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("long")
class DoctorTest {
    private static final String SECRET = "a-wrong-secret";

    @Test
    void namesEachUnsafeSettingWithItsRemedyAndCreatesNothing(@TempDir Path directory) throws Exception {
        try (var redis = new EmbeddedRedis(directory, Ports.free(), "maxmemory-policy allkeys-lru")) {
            redis.start();
            try (var shop = new Installation(Map.of(
                            "RAINCHECK_REDIS_URL", redis.url(),
                            "RAINCHECK_POSTGRES_URL",
                                    Installation.shared().environment().get("RAINCHECK_POSTGRES_URL"),
                            "RAINCHECK_KEYS_VIEWER", "viewer",
                            "RAINCHECK_WECHAT_SECRET", SECRET,
                            "RAINCHECK_WALLET_SECRET", WalletStandIn.newSecret()));
                    Admin admin = shop.kafka().admin()) {
                String requests = shop.topics().grabRequests().name();
                admin.createTopics(List.of(
                                new NewTopic(requests, 1, (short) 1).configs(Map.of("retention.ms", "3600000"))))
                        .all()
                        .get();

                assertThat(shop.run("doctor").awaitExit(1))
                        .containsPattern("FAULT +Kafka +Retention is under 3 days.*" + requests)
                        .containsPattern("FAULT +Kafka +Fewer partitions.*" + requests)
                        .containsPattern("FAULT +Kafka +Missing: .*grab.results")
                        .containsPattern("FAULT +Keys +RAINCHECK_KEYS_VIEWER")
                        .containsPattern("FAULT +Redis +.*allkeys-lru")
                        .containsPattern("FAULT +Wallet +The wallet refuses the signature")
                        .containsPattern("FAULT +WeChat +WeChat gives no access token")
                        .containsPattern("ok +PostgreSQL")
                        .contains("-> Set message.timestamp.type=LogAppendTime", "-> CONFIG SET maxmemory-policy")
                        .doesNotContain(SECRET, redis.password());
                assertThat(admin.listTopics().names().get())
                        .filteredOn(topic -> topic.startsWith(shop.topics().prefix()))
                        .containsExactly(requests);
                assertThat(shop.wechat().sendCalls() + shop.wallet().paymentCount())
                        .isZero();
            }
        }
    }

    @Test
    void reportsEveryServerThatIsDownAndNotOnlyTheFirst() {
        String nobody = "127.0.0.1:" + Ports.free();

        String report = Program.raincheck(
                        Map.of(
                                "RAINCHECK_KAFKA_BOOTSTRAP", nobody,
                                "RAINCHECK_REDIS_URL", "redis://:" + SECRET + "@" + nobody,
                                "RAINCHECK_POSTGRES_URL", "jdbc:postgresql://" + nobody + "/shop?password=" + SECRET),
                        "doctor")
                .awaitExit(1);

        assertThat(report)
                .containsPattern("FAULT +Kafka +No broker")
                .containsPattern("FAULT +Redis +" + nobody)
                .containsPattern("FAULT +PostgreSQL +RAINCHECK_POSTGRES_URL")
                .containsPattern("FAULT +Keys +RAINCHECK_KEYS_ADMIN is not set")
                .doesNotContain(SECRET, "\tat ");
    }
}
