@NullMarked
package io.raincheck.sandbox.time;

import org.jspecify.annotations.NullMarked;
