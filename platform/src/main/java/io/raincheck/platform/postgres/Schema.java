package io.raincheck.platform.postgres;

/** A bean that names a service's schema. Its migrations, under {@code db/NAME}, run before the data source is handed out. */
public record Schema(String name) {}
