@NullMarked
package io.raincheck.ledger.payout;

import org.jspecify.annotations.NullMarked;
