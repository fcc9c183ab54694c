@NullMarked
package io.raincheck.notifier.delivery;

import org.jspecify.annotations.NullMarked;
