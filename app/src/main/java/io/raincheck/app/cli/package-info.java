@NullMarked
package io.raincheck.app.cli;

import org.jspecify.annotations.NullMarked;
