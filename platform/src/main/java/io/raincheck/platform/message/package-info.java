@NullMarked
package io.raincheck.platform.message;

import org.jspecify.annotations.NullMarked;
