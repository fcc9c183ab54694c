@NullMarked
package io.raincheck.producer.progress;

import org.jspecify.annotations.NullMarked;
