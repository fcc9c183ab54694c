package io.raincheck.sandbox.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class EmbeddedServersTest {
    private final Path directory = Directories.temporary();
    private final Path data = directory.resolve("a path with spaces");

    @AfterEach
    void deleteData() {
        Directories.delete(directory);
    }

    @Test
    void postgresKeepsItsCommitsThroughAKillAndAsksForThePassword() throws Exception {
        try (var postgres = new EmbeddedPostgres(data, Ports.free())) {
            postgres.start();
            String url = postgres.database("shop");
            try (var connection = DriverManager.getConnection(url)) {
                connection.createStatement().execute("CREATE TABLE kept AS SELECT current_setting('fsync') AS fsync");
            }
            postgres.kill();
            postgres.start();

            try (var connection = DriverManager.getConnection(postgres.database("shop"));
                    var rows = connection.createStatement().executeQuery("SELECT fsync FROM kept")) {
                assertThat(rows.next()).isTrue();
                assertThat(rows.getString(1)).isEqualTo("on");
            }
            assertThatThrownBy(() -> DriverManager.getConnection(url + "wrong"))
                    .isInstanceOf(SQLException.class)
                    .hasMessageContaining("password");
        }
    }

    @Test
    void postgresNeverRunsTwiceOnOneDirectoryEvenIfItWasMoved() throws Exception {
        Path moved = directory.resolve("moved");
        try (var orphan = new EmbeddedPostgres(data, Ports.free())) {
            orphan.start();
            Files.move(data, moved);
            try (var heir = new EmbeddedPostgres(moved, Ports.free())) {
                Files.copy(
                        moved.resolve("server.pid"), Files.createDirectory(data).resolve("server.pid"));

                assertThatThrownBy(heir::start).hasMessageContaining("postmaster.pid");
            }
        }
    }

    @Test
    void postgresRefusesDataOfAVersionThatIsNotHere() throws Exception {
        Files.writeString(Files.createDirectories(data.resolve("data")).resolve("PG_VERSION"), "99\n");

        assertThatThrownBy(new EmbeddedPostgres(data, Ports.free())::start).hasMessageContaining("PostgreSQL 99");
    }

    @Test
    void redisTakesOverFromItsOrphanWithItsData() {
        var orphan = new EmbeddedRedis(data, Ports.free());
        try (var heir = new EmbeddedRedis(data, Ports.free())) {
            orphan.start();
            try (var client = new Jedis(URI.create(orphan.url()))) {
                client.set("kept", "yes");
            }
            heir.start();

            assertThat(Ports.isFree(orphan.port())).isTrue();
            try (var client = new Jedis(URI.create(heir.url()))) {
                assertThat(client.get("kept")).isEqualTo("yes");
            }
            try (var stranger = new Jedis(Ports.LOOPBACK, heir.port())) {
                assertThatThrownBy(() -> stranger.get("kept")).hasMessageContaining("NOAUTH");
            }
        }
    }

    @Test
    void sparesAProcessThatWasGivenADeadServersPid() throws Exception {
        var redis = new EmbeddedRedis(data, Ports.free());
        Process stranger = new ProcessBuilder("sleep", "600").start();
        try {
            Files.writeString(data.resolve("server.pid"), Long.toString(stranger.pid()));
            redis.stop();

            assertThat(stranger.isAlive()).isTrue();
        } finally {
            stranger.destroy();
        }
    }

    @Test
    void namesATakenPort() throws Exception {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            int port = taken.getLocalPort();
            for (EmbeddedServer server : List.of(
                    new EmbeddedKafka(data, port), new EmbeddedRedis(data, port), new EmbeddedPostgres(data, port))) {
                assertThatThrownBy(server::start).hasMessageContaining("port " + port + " is taken");
            }
        }
    }

    @Test
    void quotesAServerThatWillNotStart() {
        assertThatThrownBy(new EmbeddedRedis(data, Ports.free(), "no-such-setting 1")::start)
                .hasMessageContainingAll("Redis did not start", "no-such-setting");
    }

    @Test
    void kafkaKeepsItsTopicsThroughARestart() throws Exception {
        try (var kafka = new EmbeddedKafka(data, Ports.free())) {
            Map<String, Object> settings = Map.of("bootstrap.servers", kafka.bootstrap());
            kafka.start();
            try (Admin admin = Admin.create(settings)) {
                admin.createTopics(List.of(new NewTopic("kept", 1, (short) 1)))
                        .all()
                        .get();
            }
            kafka.stop();
            kafka.start();

            try (Admin admin = Admin.create(settings)) {
                assertThat(admin.listTopics().names().get()).containsExactly("kept");
            }
        }
    }
}
