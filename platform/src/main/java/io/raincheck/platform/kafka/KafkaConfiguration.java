package io.raincheck.platform.kafka;

import io.raincheck.contracts.Topics;
import io.raincheck.platform.SettingException;
import io.raincheck.platform.check.Inspection;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.KafkaException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.NestedExceptionUtils;

@Configuration(proxyBeanMethods = false)
class KafkaConfiguration {
    @Bean
    Admin kafkaAdmin(KafkaClients clients) {
        var config = clients.common();
        config.putIfAbsent(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, 10_000);
        config.putIfAbsent(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, 20_000);
        try {
            return Admin.create(config);
        } catch (KafkaException e) {
            throw unusable(e);
        }
    }

    /** Whoever is given the topics can count on their existing. */
    @Bean
    Topics topics(TopicSettings settings, Admin admin, Optional<Inspection> inspection) {
        if (!settings.prefix().matches("[A-Za-z0-9._-]{0,100}")) {
            throw new SettingException("raincheck.topics.prefix", "may hold only letters, digits, '.', '_' and '-'");
        }
        var topics = Topics.withPrefix(settings.prefix());
        try {
            var setup = new TopicSetup(admin, topics, settings);
            if (inspection.isEmpty()) {
                setup.ensure();
            } else if (inspection.get() == Inspection.READING) {
                setup.require();
            }
        } catch (KafkaException e) {
            throw unusable(e);
        }
        return topics;
    }

    private static SettingException unusable(KafkaException e) {
        return new SettingException(
                "raincheck.kafka.bootstrap",
                "names a Kafka that cannot be used: "
                        + NestedExceptionUtils.getMostSpecificCause(e).getMessage());
    }
}
