@NullMarked
package io.raincheck.reminders;

import org.jspecify.annotations.NullMarked;
