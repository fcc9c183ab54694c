@NullMarked
package io.raincheck.ledger.dashboard;

import org.jspecify.annotations.NullMarked;
