package io.raincheck.platform.kafka;

import io.raincheck.contracts.InvalidValueException;
import io.raincheck.contracts.Topic;
import io.raincheck.contracts.Topics;
import java.util.Comparator;
import java.util.List;
import org.springframework.stereotype.Component;

/** The topics that some service consumes, whether or not this process runs it. */
@Component
public final class ConsumedTopics {
    private final Topics topics;
    private final List<TopicHandler<?>> handlers;

    public ConsumedTopics(Topics topics, List<TopicHandler<?>> handlers) {
        this.topics = topics;
        this.handlers = handlers.stream()
                .sorted(Comparator.comparing(handler -> topics.all().indexOf(handler.topic())))
                .toList();
    }

    /** One for each topic. */
    public List<TopicHandler<?>> handlers() {
        return handlers;
    }

    /** Takes a topic's name with or without the prefix, or throws {@link InvalidValueException}. */
    public TopicHandler<?> named(String name) {
        return handlers.stream()
                .filter(handler -> handler.topic().name().equals(name)
                        || shortName(handler.topic()).equals(name))
                .findFirst()
                .orElseThrow(() -> new InvalidValueException(
                        "",
                        "Raincheck consumes no topic " + name + ". It consumes "
                                + handlers.stream()
                                        .map(handler -> shortName(handler.topic()))
                                        .toList()));
    }

    public String shortName(Topic<?> topic) {
        return topic.name().substring(topics.prefix().length());
    }
}
