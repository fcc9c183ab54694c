@NullMarked
package io.raincheck.app.console;

import org.jspecify.annotations.NullMarked;
