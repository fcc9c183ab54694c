package io.raincheck.notifier;

import io.raincheck.platform.PlatformConfiguration;
import io.raincheck.producer.ReminderProducerConfiguration;
import io.raincheck.sandbox.client.ApiClient;
import io.raincheck.sandbox.servers.TestServers;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Import;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** The notifier on real servers, in this JVM, beside the producer whose views it reads. */
public record Service(ConfigurableApplicationContext context) implements AutoCloseable {
    @EnableAutoConfiguration
    @Import({PlatformConfiguration.class, ReminderProducerConfiguration.class, NotifierConfiguration.class})
    static class Application {}

    public static Service start(
            Map<String, String> servers, Map<String, String> variables, Consumer<GenericApplicationContext> beans) {
        var application = new SpringApplication(Application.class);
        application.setDefaultProperties(new HashMap<>(servers));
        application.addInitializers((GenericApplicationContext context) -> {
            context.getEnvironment()
                    .getPropertySources()
                    .addFirst(new SystemEnvironmentPropertySource("test-systemEnvironment", new HashMap<>(variables)));
            beans.accept(context);
        });
        return new Service(
                application.run("--server.port=0", "--server.address=127.0.0.1", "--spring.main.banner-mode=off"));
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    public URI url() {
        return URI.create("http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port"));
    }

    public ApiClient api() {
        return new ApiClient(url(), TestServers.ADMIN_KEY);
    }

    @Override
    public void close() {
        context.close();
    }
}
