@NullMarked
package io.raincheck.ledger.export;

import org.jspecify.annotations.NullMarked;
