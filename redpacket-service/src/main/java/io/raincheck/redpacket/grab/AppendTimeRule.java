package io.raincheck.redpacket.grab;

import static io.raincheck.platform.kafka.KafkaFutures.await;

import io.raincheck.contracts.Topics;
import io.raincheck.platform.Role;
import io.raincheck.platform.Roles;
import io.raincheck.platform.SettingException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.core.retry.RetryException;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;
import org.springframework.stereotype.Component;

/** Refuses to start a worker on a topic whose times the publishers choose: they could grab after the close. */
@Component
final class AppendTimeRule implements InitializingBean {
    // A broker may not yet know of a topic that was created a moment ago.
    private static final RetryPolicy UNTIL_KNOWN = RetryPolicy.builder()
            .includes(UnknownTopicOrPartitionException.class)
            .maxRetries(50)
            .delay(Duration.ofMillis(200))
            .build();

    private final Admin admin;
    private final String topic;
    private final Roles roles;

    AppendTimeRule(Admin admin, Topics topics, Roles roles) {
        this.admin = admin;
        this.topic = topics.grabRequests().name();
        this.roles = roles;
    }

    @Override
    public void afterPropertiesSet() throws RetryException {
        if (!roles.runs(Role.REDPACKET_SERVICE)) {
            return;
        }
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        Config config = new RetryTemplate(UNTIL_KNOWN)
                .execute(() -> Objects.requireNonNull(
                        await(admin.describeConfigs(List.of(resource)).all()).get(resource)));
        if (!config.get(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG).value().equals("LogAppendTime")) {
            throw new SettingException(
                    "raincheck.kafka.bootstrap",
                    "names a Kafka whose topic " + topic
                            + " keeps the publishers' times. Set message.timestamp.type=LogAppendTime on it");
        }
    }
}
