@NullMarked
package io.raincheck.operations.attention;

import org.jspecify.annotations.NullMarked;
