@NullMarked
package io.raincheck.platform.task;

import org.jspecify.annotations.NullMarked;
