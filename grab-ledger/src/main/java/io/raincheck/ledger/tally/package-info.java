@NullMarked
package io.raincheck.ledger.tally;

import org.jspecify.annotations.NullMarked;
