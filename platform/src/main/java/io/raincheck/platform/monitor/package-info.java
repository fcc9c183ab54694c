@NullMarked
package io.raincheck.platform.monitor;

import org.jspecify.annotations.NullMarked;
