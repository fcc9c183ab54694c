@NullMarked
package io.raincheck.platform.metrics;

import org.jspecify.annotations.NullMarked;
