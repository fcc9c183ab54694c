@NullMarked
package io.raincheck.platform.check;

import org.jspecify.annotations.NullMarked;
