@NullMarked
package io.raincheck.ledger.stats;

import org.jspecify.annotations.NullMarked;
