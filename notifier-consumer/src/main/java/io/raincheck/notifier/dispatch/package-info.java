@NullMarked
package io.raincheck.notifier.dispatch;

import org.jspecify.annotations.NullMarked;
