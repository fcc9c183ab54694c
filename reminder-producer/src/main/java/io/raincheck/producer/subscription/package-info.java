@NullMarked
package io.raincheck.producer.subscription;

import org.jspecify.annotations.NullMarked;
