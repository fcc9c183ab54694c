@NullMarked
package io.raincheck.ledger;

import org.jspecify.annotations.NullMarked;
