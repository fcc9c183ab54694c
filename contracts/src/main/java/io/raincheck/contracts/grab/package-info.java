@NullMarked
package io.raincheck.contracts.grab;

import org.jspecify.annotations.NullMarked;
