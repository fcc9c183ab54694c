@NullMarked
package io.raincheck.contracts.reminder;

import org.jspecify.annotations.NullMarked;
