@NullMarked
package io.raincheck.notifier.callback;

import org.jspecify.annotations.NullMarked;
