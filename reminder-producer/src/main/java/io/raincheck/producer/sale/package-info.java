@NullMarked
package io.raincheck.producer.sale;

import org.jspecify.annotations.NullMarked;
