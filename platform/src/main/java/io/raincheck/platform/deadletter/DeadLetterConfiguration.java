package io.raincheck.platform.deadletter;

import io.raincheck.platform.postgres.Schema;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class DeadLetterConfiguration {
    @Bean
    static Schema platformSchema() {
        return new Schema("platform");
    }
}
