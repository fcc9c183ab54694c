@NullMarked
package io.raincheck.operations;

import org.jspecify.annotations.NullMarked;
