package io.raincheck.platform.access;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The access keys. Each kind takes several, separated by commas, so that one can be replaced without a gap. */
@ConfigurationProperties("raincheck.keys")
public record KeySettings(
        @DefaultValue List<String> admin,
        @DefaultValue List<String> upstream,
        @DefaultValue List<String> viewer) {}
