@NullMarked
package io.raincheck.platform.postgres;

import org.jspecify.annotations.NullMarked;
