package io.raincheck.app.serve;

import org.springframework.context.LifecycleProcessor;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Lets the application start without reaching any server. */
@Configuration(proxyBeanMethods = false)
class Inspecting {
    /** Spring's own would make every worker, and with them every connection, only to ask whether to start it. */
    @Bean
    LifecycleProcessor lifecycleProcessor() {
        return new LifecycleProcessor() {
            @Override
            public void onRefresh() {}

            @Override
            public void onClose() {}

            @Override
            public void start() {}

            @Override
            public void stop() {}

            @Override
            public boolean isRunning() {
                return false;
            }
        };
    }
}
