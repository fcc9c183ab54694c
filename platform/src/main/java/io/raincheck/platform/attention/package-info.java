@NullMarked
package io.raincheck.platform.attention;

import org.jspecify.annotations.NullMarked;
