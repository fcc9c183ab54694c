@NullMarked
package io.raincheck.producer.importing;

import org.jspecify.annotations.NullMarked;
