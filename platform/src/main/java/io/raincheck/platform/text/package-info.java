@NullMarked
package io.raincheck.platform.text;

import org.jspecify.annotations.NullMarked;
