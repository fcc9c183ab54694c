@NullMarked
package io.raincheck.platform.deadletter;

import org.jspecify.annotations.NullMarked;
