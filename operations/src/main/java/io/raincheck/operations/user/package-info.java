@NullMarked
package io.raincheck.operations.user;

import org.jspecify.annotations.NullMarked;
