package io.raincheck.ledger.stats;

import java.util.Map;

/** A look at the results topic itself. */
interface ResultsLog {
    /**
     * Whether it is certain that no readable record lies at or after {@code from} and before {@code to}, both by
     * partition. Retention, transaction markers and a broker's loss of data leave offsets that no reader ever sees.
     */
    boolean isEmptyBetween(Map<Integer, Long> from, Map<Integer, Long> to);
}
