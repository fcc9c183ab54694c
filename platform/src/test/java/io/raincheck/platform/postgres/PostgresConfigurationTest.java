package io.raincheck.platform.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.raincheck.platform.SettingException;
import io.raincheck.platform.check.Inspection;
import io.raincheck.sandbox.servers.TestServers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

class PostgresConfigurationTest {
    private final String url = TestServers.shared().newDatabaseUrl();

    @Test
    void aCommandThatOnlyReadsRefusesAnOldSchemaAndMigratesNothing() {
        var settings = new PostgresConfiguration.Settings(url, null, null, 2, Duration.ofMinutes(1));
        var schemas = List.of(new Schema("platform"));
        var configuration = new PostgresConfiguration();

        assertThatThrownBy(() -> configuration.dataSource(settings, schemas, Optional.of(Inspection.READING)))
                .hasMessageContaining("schema platform is missing or older");
        try (var pool = connect(url)) {
            assertThat(JdbcClient.create(pool)
                            .sql("SELECT count(*) FROM pg_namespace WHERE nspname = 'platform'")
                            .query(Integer.class)
                            .single())
                    .isZero();
        }

        configuration.dataSource(settings, schemas, Optional.empty()).close();
        configuration
                .dataSource(settings, schemas, Optional.of(Inspection.READING))
                .close();
    }

    @Test
    void startsAlthoughTheFirstLoginIsSlow() throws Exception {
        long server = TestServers.shared().postgres().pid();
        Process stall = new ProcessBuilder(
                        "sh", "-c", "kill -STOP $0; echo; sleep 6; kill -CONT $0", Long.toString(server))
                .start();
        assertThat(stall.getInputStream().read()).isEqualTo('\n');
        try (var pool = connect(url)) {
            assertThat(JdbcClient.create(pool)
                            .sql("SELECT 1")
                            .query(Integer.class)
                            .single())
                    .isOne();
        } finally {
            stall.waitFor();
        }
    }

    @Test
    void namesTheCauseOfARefusedLogin() {
        assertThatThrownBy(() -> connect(url + "wrong"))
                .isInstanceOf(SettingException.class)
                .hasMessageContaining("password authentication failed");
    }

    private static HikariDataSource connect(String url) {
        var settings = new PostgresConfiguration.Settings(url, null, null, 2, Duration.ofMinutes(1));
        return new PostgresConfiguration().dataSource(settings, List.of(), Optional.empty());
    }
}
