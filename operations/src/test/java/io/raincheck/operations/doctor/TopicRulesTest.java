package io.raincheck.operations.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.platform.check.Check.Finding;
import io.raincheck.platform.check.Check.Severity;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartitionInfo;
import org.junit.jupiter.api.Test;

/** What only a cluster of several brokers can show. */
class TopicRulesTest {
    private static final List<Node> BROKERS =
            List.of(new Node(1, "kafka-1", 9092), new Node(2, "kafka-2", 9092), new Node(3, "kafka-3", 9092));

    @Test
    void threeCopiesInSyncOfWhichTwoMustAcknowledgeAreSafe() {
        assertThat(problems(3, 3, "2")).isEmpty();
        assertThat(problems(1, 1, "1")).containsExactly("A replication factor of 1 on 3 brokers: t");
        assertThat(problems(3, 3, "1")).containsExactly("One broker alone may acknowledge a record: t");
        assertThat(problems(3, 2, "2")).containsExactly("Replicas are out of sync or without a leader: t");
    }

    @Test
    void aLoneBrokerIsAFaultUnlessItServesOnlyThisMachine() {
        assertThat(KafkaCheck.alone(BROKERS.get(0)).severity()).isEqualTo(Severity.FAULT);
        assertThat(KafkaCheck.alone(new Node(1, "127.0.0.1", 9092)).severity()).isEqualTo(Severity.NOTE);
    }

    private static List<String> problems(int copies, int inSync, String mustAcknowledge) {
        var partition =
                new TopicPartitionInfo(0, BROKERS.get(0), BROKERS.subList(0, copies), BROKERS.subList(0, inSync));
        var rules = new TopicRules(BROKERS.size());
        rules.judge(
                new NewTopic("t", 1, (short) 3).configs(Map.of()),
                new TopicDescription("t", false, List.of(partition)),
                new Config(List.of(new ConfigEntry("min.insync.replicas", mustAcknowledge))));
        return rules.findings().stream().map(Finding::problem).toList();
    }
}
