@NullMarked
package io.raincheck.ledger.audit;

import org.jspecify.annotations.NullMarked;
