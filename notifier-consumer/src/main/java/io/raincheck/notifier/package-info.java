@NullMarked
package io.raincheck.notifier;

import org.jspecify.annotations.NullMarked;
