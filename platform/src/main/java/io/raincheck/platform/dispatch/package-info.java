@NullMarked
package io.raincheck.platform.dispatch;

import org.jspecify.annotations.NullMarked;
