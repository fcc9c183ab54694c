@NullMarked
package io.raincheck.platform.outbox;

import org.jspecify.annotations.NullMarked;
