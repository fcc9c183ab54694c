package io.raincheck.operations.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.platform.kafka.TopicSettings;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;

class DoctorTest {
    @EnableConfigurationProperties(TopicSettings.class)
    static class SettingsAlone {}

    @Test
    void namesAnUnreadableSettingThatNoCheckUses() {
        try (var context = new AnnotationConfigApplicationContext()) {
            context.getEnvironment()
                    .getPropertySources()
                    .addFirst(new MapPropertySource("given", Map.of("raincheck.topics.partitions", "fast")));
            context.addBeanFactoryPostProcessor(new LazyInitializationBeanFactoryPostProcessor());
            context.register(SettingsAlone.class);
            context.refresh();

            Doctor.Report report = Doctor.examine(context);

            assertThat(report.healthy()).isFalse();
            assertThat(report.checks().get(0).findings().get(0).problem())
                    .startsWith("RAINCHECK_TOPICS_PARTITIONS cannot be read");
        }
    }
}
