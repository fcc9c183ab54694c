@NullMarked
package io.raincheck.platform;

import org.jspecify.annotations.NullMarked;
