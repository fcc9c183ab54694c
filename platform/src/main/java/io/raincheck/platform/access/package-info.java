@NullMarked
package io.raincheck.platform.access;

import org.jspecify.annotations.NullMarked;
