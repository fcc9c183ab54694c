@NullMarked
package io.raincheck.platform.chore;

import org.jspecify.annotations.NullMarked;
