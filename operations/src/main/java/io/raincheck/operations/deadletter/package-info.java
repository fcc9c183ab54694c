@NullMarked
package io.raincheck.operations.deadletter;

import org.jspecify.annotations.NullMarked;
