@NullMarked
package io.raincheck.platform.replay;

import org.jspecify.annotations.NullMarked;
