package io.raincheck.platform.attention;

import java.util.List;

/**
 * A bean that adds items to {@code GET /attention}. It is asked about once a second while anybody looks, so it must be
 * cheap. If it throws or hangs, the list says so and still holds the other sources' items.
 */
public interface AttentionSource {
    /** The bundles' key for what it watches, such as {@code subject.payouts}. */
    String subject();

    List<AttentionItem> items();
}
