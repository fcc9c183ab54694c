@NullMarked
package io.raincheck.sandbox.wallet;

import org.jspecify.annotations.NullMarked;
