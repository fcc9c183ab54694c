package io.raincheck.platform;

import java.time.Clock;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.PropertySource;

/** Everything that the services share. A test overrides the clock with a {@code @Primary} bean. */
@Configuration(proxyBeanMethods = false)
@ComponentScan
@ConfigurationPropertiesScan
@PropertySource("classpath:raincheck-platform.properties")
public class PlatformConfiguration {
    @Bean
    @ConditionalOnMissingBean
    Clock systemClock() {
        return Clock.systemUTC();
    }

    /** The shop's zone: for times that come without an offset, and for times shown to people. */
    @Bean
    ZoneId zone(@Value("${raincheck.zone:Asia/Shanghai}") String zone) {
        try {
            return ZoneId.of(zone);
        } catch (DateTimeException e) {
            throw new SettingException("raincheck.zone", "must be a time zone such as Asia/Shanghai, not " + zone);
        }
    }

    @Bean
    Roles roles(@Value("${raincheck.roles:all}") List<String> names) {
        return Roles.named(names);
    }
}
