package io.raincheck.ledger.dashboard;

import io.raincheck.contracts.Topic;
import io.raincheck.contracts.Topics;
import io.raincheck.contracts.round.TimelinePoint;
import io.raincheck.platform.Role;
import io.raincheck.platform.kafka.Received;
import io.raincheck.platform.kafka.TopicHandler;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Copies {@code round.timeline} into PostgreSQL. */
@Component
record TimelineProjection(Topics topics, StoredTimeline stored) implements TopicHandler<TimelinePoint> {
    @Override
    public Role role() {
        return Role.GRAB_LEDGER;
    }

    @Override
    public Topic<TimelinePoint> topic() {
        return topics.roundTimeline();
    }

    @Override
    public Map<String, Long> handle(List<Received<TimelinePoint>> batch) {
        return Effects.of(
                batch.size(), stored.advance(batch.stream().map(Received::value).toList()));
    }

    @Override
    public Map<String, Long> preview(List<Received<TimelinePoint>> batch) {
        return Effects.of(
                batch.size(),
                stored.countNewer(batch.stream().map(Received::value).toList()));
    }
}
