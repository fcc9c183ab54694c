@NullMarked
package io.raincheck.producer.emission;

import org.jspecify.annotations.NullMarked;
