@NullMarked
package io.raincheck.platform.redis;

import org.jspecify.annotations.NullMarked;
