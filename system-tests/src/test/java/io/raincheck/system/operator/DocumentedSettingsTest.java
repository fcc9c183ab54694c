package io.raincheck.system.operator;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.raincheck.platform.SettingException;
import io.raincheck.system.harness.Checkout;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.ConfigurationProperties;

class DocumentedSettingsTest {
    @Test
    void everySettingIsOnThePage() {
        List<String> variables = new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests()).importPackages("io.raincheck").stream()
                        .filter(type -> type.isAnnotatedWith(ConfigurationProperties.class))
                        .flatMap(type -> variables(type.reflect()))
                        .toList();

        assertThat(variables).contains("RAINCHECK_WALLET_IN_FLIGHT");
        assertThat(Checkout.read("docs/configuration.md")).contains(variables);
    }

    private static Stream<String> variables(Class<?> settings) {
        String prefix = settings.getAnnotation(ConfigurationProperties.class).value();
        return Stream.of(settings.getRecordComponents())
                .map(setting -> SettingException.variable(
                        prefix + "." + setting.getName().replaceAll("[A-Z]", "-$0")));
    }
}
