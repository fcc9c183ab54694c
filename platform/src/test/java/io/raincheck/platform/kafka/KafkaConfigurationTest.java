package io.raincheck.platform.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.raincheck.platform.check.Inspection;
import io.raincheck.sandbox.servers.TestServers;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class KafkaConfigurationTest {
    @Test
    void aCommandThatOnlyReadsNamesTheMissingTopicsAndCreatesNone() throws Exception {
        TopicSettings settings = new Binder(new MapConfigurationPropertySource(Map.of("topics.prefix", "misspelt.")))
                .bindOrCreate("topics", TopicSettings.class);
        try (Admin admin = Admin.create(
                Map.<String, Object>of("bootstrap.servers", TestServers.shared().kafkaBootstrap()))) {
            assertThatThrownBy(() -> new KafkaConfiguration().topics(settings, admin, Optional.of(Inspection.READING)))
                    .hasMessageContainingAll("misspelt.grab.requests", "RAINCHECK_TOPICS_PREFIX");
            assertThat(admin.listTopics().names().get()).noneMatch(topic -> topic.startsWith("misspelt."));
        }
    }
}
