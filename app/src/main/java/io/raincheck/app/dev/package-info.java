@NullMarked
package io.raincheck.app.dev;

import org.jspecify.annotations.NullMarked;
