@NullMarked
package io.raincheck.platform.kafka;

import org.jspecify.annotations.NullMarked;
