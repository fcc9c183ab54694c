package io.raincheck.platform.timeline;

import java.util.List;

/** A bean that adds a service's records to {@code GET /users/{userId}/timeline}. */
public interface TimelineSource {
    /** The most records of one kind that a source reads. */
    int MOST = 10_000;

    List<TimelineEntry> of(String userId);
}
