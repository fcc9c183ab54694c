@NullMarked
package io.raincheck.contracts.payout;

import org.jspecify.annotations.NullMarked;
