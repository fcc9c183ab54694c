@NullMarked
package io.raincheck.notifier.staff;

import org.jspecify.annotations.NullMarked;
