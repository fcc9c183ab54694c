package io.raincheck.operations.replay;

import java.util.Map;

/**
 * What a replay did, or in a dry run would do.
 *
 * @param read records in the range: those handled, filtered out and unreadable together
 * @param effects how many of the handled records had each effect
 */
public record ReplayReport(
        String topic,
        boolean dryRun,
        long read,
        long handled,
        long filteredOut,
        long unreadable,
        Map<String, Long> effects) {}
