package io.raincheck.system.harness;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.raincheck.platform.SettingException;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.ConfigurationProperties;

/** The settings that the code binds. */
public final class Settings {
    private Settings() {}

    /** Such as {@code RAINCHECK_WALLET_IN_FLIGHT}. */
    public static List<String> variables() {
        return new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests()).importPackages("io.raincheck").stream()
                        .filter(type -> type.isAnnotatedWith(ConfigurationProperties.class))
                        .flatMap(type -> variables(type.reflect()))
                        .toList();
    }

    private static Stream<String> variables(Class<?> settings) {
        String prefix = settings.getAnnotation(ConfigurationProperties.class).value();
        return Stream.of(settings.getRecordComponents())
                .map(setting -> SettingException.variable(
                        prefix + "." + setting.getName().replaceAll("[A-Z]", "-$0")));
    }
}
