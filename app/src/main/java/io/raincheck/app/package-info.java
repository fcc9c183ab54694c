@NullMarked
package io.raincheck.app;

import org.jspecify.annotations.NullMarked;
