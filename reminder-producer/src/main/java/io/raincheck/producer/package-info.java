@NullMarked
package io.raincheck.producer;

import org.jspecify.annotations.NullMarked;
