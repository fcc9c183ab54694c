@NullMarked
package io.raincheck.platform.timeline;

import org.jspecify.annotations.NullMarked;
