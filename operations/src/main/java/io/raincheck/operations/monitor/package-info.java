@NullMarked
package io.raincheck.operations.monitor;

import org.jspecify.annotations.NullMarked;
