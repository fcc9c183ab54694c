package io.raincheck.platform.postgres;

import javax.sql.DataSource;
import org.flywaydb.core.Flyway;

/** A bean that names a service's schema. Its migrations, under {@code db/NAME}, run before the data source is handed out. */
public record Schema(String name) {
    public Flyway migrations(DataSource database) {
        return Flyway.configure()
                .dataSource(database)
                .schemas(name)
                .locations("classpath:db/" + name)
                .load();
    }
}
