@NullMarked
package io.raincheck.operations.replay;

import org.jspecify.annotations.NullMarked;
