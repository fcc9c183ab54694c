@NullMarked
package io.raincheck.contracts.round;

import org.jspecify.annotations.NullMarked;
