@NullMarked
package io.raincheck.contracts;

import org.jspecify.annotations.NullMarked;
