package io.raincheck.app.operate;

import io.raincheck.platform.check.Inspection;
import org.springframework.context.LifecycleProcessor;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Lets the application start with every server down, and change nothing on those that are up. */
@Configuration(proxyBeanMethods = false)
class Inspecting {
    @Bean
    Inspection inspection() {
        return new Inspection();
    }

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
